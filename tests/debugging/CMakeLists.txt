reprise_tests(debugging USES core NEEDS reprise sample_game cliffs)

find_program(REPRISE_TEST_gcc g++)
find_program(REPRISE_TEST_clang NAMES clang++-19 clang++)
if(REPRISE_TEST_gcc AND REPRISE_TEST_clang AND CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(draws)
  add_dependencies(test_debugging draws_gcc draws_clang)
endif()
