# Builds the game in the calling folder as the program NAME. All but its main.cpp is the library NAME_rules, which its
# tests link too.
function(reprise_bundled_game name)
  file(GLOB rules CONFIGURE_DEPENDS *.cpp)
  list(FILTER rules EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name}_rules STATIC ${rules})
  target_include_directories(${name}_rules PUBLIC .)
  target_link_libraries(${name}_rules PUBLIC reprise::engine)
  reprise_add_assets(${name}_rules assets)
  reprise_add_game(${name} SOURCES main.cpp LINKS ${name}_rules)
  reprise_warnings(${name}_rules)
  reprise_warnings(${name})
endfunction()
