# A small game for the tests to start, as a player would.
reprise_add_game(sample_game SOURCES sample/main.cpp)
set_target_properties(sample_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
target_compile_options(sample_game PRIVATE -O0)
reprise_warnings(sample_game)

reprise_tests(app USES app LINKS reprise::lib::sdl2 NEEDS sample_game hello)
reprise_misuse_test(misuse/services.cpp LIVE_WORLD "takes one event, by its type, and no World")
reprise_misuse_test(misuse/services.cpp POST_QUESTION "a question cannot be posted")
