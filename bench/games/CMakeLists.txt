reprise_bench(games LINKS reprise_platform)
file(GLOB games RELATIVE ${PROJECT_SOURCE_DIR}/games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/games/*/CMakeLists.txt)
list(TRANSFORM games REPLACE /CMakeLists.txt "")
add_dependencies(bench_games ${games})
list(JOIN games "\",\"" games)
target_compile_definitions(bench_games PRIVATE "GAMES=\"${games}\"" "SOURCE=\"${PROJECT_SOURCE_DIR}\""
                           "PROGRAMS=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")
