# One probe, shipped with two folders of assets to formats_plain-web/ and formats_all-web/ in this build folder.
if(NOT EMSCRIPTEN)
  # So that the linter finds it.
  add_library(formats_probe OBJECT probe.cpp)
  target_link_libraries(formats_probe PRIVATE reprise::engine)
  return()
endif()

set(REPRISE_SHIP_TO ${CMAKE_CURRENT_BINARY_DIR})
# These come last in a link, and make a player's take seconds.
string(APPEND CMAKE_CXX_STANDARD_LIBRARIES " -O1 -sBINARYEN_EXTRA_PASSES=--strip-debug")
add_custom_command(OUTPUT all/a.mod
                   COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/make_assets.js ${CMAKE_CURRENT_BINARY_DIR}
                   DEPENDS make_assets.js
                   VERBATIM)
add_custom_target(formats_assets DEPENDS all/a.mod)
foreach(name plain all)
  set(game formats_${name})
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/${name})
  reprise_add_game(${game} SOURCES probe.cpp ASSETS ${CMAKE_CURRENT_BINARY_DIR}/${name})
  reprise_warnings(${game})
  target_compile_options(${game} PRIVATE -O0)
  add_dependencies(${game}_asset_names formats_assets)
  add_dependencies(${game}_for_players_formats formats_assets)
  add_dependencies(web_probes ${game}_ship)
endforeach()
