reprise_add_game(bombs SOURCES main.cpp)
reprise_warnings(bombs)
reprise_add_replay_tests(bombs replays)

# These two fail until the bug is fixed, which is left to the reader.
# If a change to the engine makes report.rec diverge, record it again: bombs --headless --replay OLD --record NEW
set_tests_properties(bombs.replays/report.rec bombs.replays/report.txt PROPERTIES
                     PASS_REGULAR_EXPRESSION "the invariant \"there are three bombs\"")

add_test(NAME examples.bombs COMMAND bombs --headless --monkey --ticks 80 --screenshot ${CMAKE_CURRENT_BINARY_DIR}/bombs.png)
