# It ships like any game, so it has the flags of a player's build.
reprise_add_game(web_fight SOURCES main.cpp LINKS horde_rules)
target_compile_definitions(web_fight PRIVATE HORDE_ASSETS="/assets.zip")
set_target_properties(web_fight PROPERTIES EXCLUDE_FROM_ALL ON)
reprise_warnings(web_fight)
