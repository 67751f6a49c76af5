reprise_bench(web LINKS horde_rules)
target_compile_definitions(bench_web PRIVATE "SOURCE=\"${PROJECT_SOURCE_DIR}\""
                           HORDE_ASSETS="${PROJECT_SOURCE_DIR}/games/horde/assets")
add_subdirectory(fight)
