# `reprise new` copies this game, and writes a CMakeLists.txt of its own.
reprise_add_game(starter SOURCES main.cpp game.cpp ASSETS assets TESTS test.cpp)
foreach(target starter starter_rules starter_test)
  reprise_warnings(${target})
endforeach()
reprise_example_test(starter)
