# The display probe as a player gets it, with no inspector.
reprise_add_game(player_probe SOURCES ../probes/display.cpp ASSETS ../probes/display)
target_compile_options(player_probe PRIVATE -O0)
set_target_properties(player_probe PROPERTIES REPRISE_NO_INSPECTOR ON)
# Only this comes after the engine's own options, and so makes the link take seconds.
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -O1")
add_dependencies(web_probes player_probe_page)
