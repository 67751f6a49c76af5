reprise_bench(replay LINKS horde_rules)
target_compile_definitions(bench_replay PRIVATE HORDE_ASSETS="${PROJECT_SOURCE_DIR}/games/horde/assets")
