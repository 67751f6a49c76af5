reprise_bench(rollback LINKS horde_rules caverns_rules)
target_compile_definitions(bench_rollback PRIVATE HORDE_ASSETS="${PROJECT_SOURCE_DIR}/games/horde/assets"
                           CAVERNS="${PROJECT_SOURCE_DIR}/games/caverns")
