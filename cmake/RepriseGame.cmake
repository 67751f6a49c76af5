# All the CMake that a game needs.
include("${CMAKE_CURRENT_LIST_DIR}/ship/Target.cmake")

# Stops unless `text` would stay text in a build's commands. Even with VERBATIM, CMake and make read these signs.
function(_reprise_expect_text what text)
  if(text MATCHES "\\$[(<{]|[;\"\n]")
    message(FATAL_ERROR "${what} \"${text}\" holds ${CMAKE_MATCH_0}, which CMake cannot build with; rename it")
  endif()
endfunction()

# reprise_add_assets(TARGET dir [NAMESPACE name])
#
# Gives TARGET, and whatever links it, a header "assets.hpp" with a typed handle for each asset in `dir`. Every build
# looks at the folder, and rewrites the header only if the names have changed.
function(reprise_add_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAMESPACE" "")
  if(NOT DEFINED arg_NAMESPACE)
    set(arg_NAMESPACE assets)
  endif()
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_NAMESPACE MATCHES "^[A-Za-z_][A-Za-z0-9_]*(::[A-Za-z_][A-Za-z0-9_]*)*$")
    message(FATAL_ERROR "usage: reprise_add_assets(TARGET dir [NAMESPACE name]), with a name that C++ allows")
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  _reprise_expect_text("the assets folder" "${folder}")
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "there is no assets folder ${folder}")
  endif()
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${target}_generated")
  file(MAKE_DIRECTORY "${generated}")
  add_custom_target(${target}_asset_names
                    COMMAND reprise::asset_names "${folder}" ${arg_NAMESPACE} "${generated}/assets.hpp"
                    BYPRODUCTS "${generated}/assets.hpp"
                    COMMENT "Naming the assets of ${target}"
                    VERBATIM)
  add_dependencies(${target} ${target}_asset_names)
  # Tools that read sources without building them, such as linters, build this target first.
  if(NOT TARGET reprise_asset_headers)
    add_custom_target(reprise_asset_headers)
  endif()
  add_dependencies(reprise_asset_headers ${target}_asset_names)

  get_target_property(type ${target} TYPE)
  if(type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE "${generated}")
  else()
    target_include_directories(${target} PUBLIC "${generated}")
  endif()
  set_target_properties(${target} PROPERTIES REPRISE_ASSETS "${folder}")
endfunction()

# reprise_add_game(NAME SOURCES file... [ASSETS dir] [TESTS file...] [LINKS target...] [ICON image] [VERSION 1.2.3]
#                  [PAGE html] [ALL_FORMATS])
#
# Builds the program bin/NAME on the whole engine. It finds its assets through the text file bin/NAME-assets. They are
# those of ASSETS, or else of a library in LINKS that was given some by reprise_add_assets.
# TESTS become the program NAME_test, with all of SOURCES but main.cpp. CTest runs it in the calling folder.
# ICON is that of the program for Windows and of the page for the web, and VERSION is that of the program for Windows.
# PAGE is the game's own HTML for the web: one file, or a folder with index.html, all of which is published.
# With ALL_FORMATS, the program that ships for the web reads every format, and not just those of its assets.
function(reprise_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "ALL_FORMATS" "ASSETS;ICON;VERSION;PAGE" "SOURCES;TESTS;LINKS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "usage: reprise_add_game(NAME SOURCES file... [ASSETS dir] [TESTS file...] [LINKS target...] "
                        "[ICON image] [VERSION 1.2.3] [PAGE html] [ALL_FORMATS])")
  endif()
  if(DEFINED arg_ICON)
    cmake_path(ABSOLUTE_PATH arg_ICON NORMALIZE)
    _reprise_expect_text("the icon" "${arg_ICON}")
    if(NOT EXISTS "${arg_ICON}")
      message(FATAL_ERROR "there is no icon ${arg_ICON}")
    endif()
  endif()
  if(DEFINED arg_PAGE)
    cmake_path(ABSOLUTE_PATH arg_PAGE NORMALIZE)
    _reprise_expect_text("the page" "${arg_PAGE}")
    if(NOT EXISTS "${arg_PAGE}")
      message(FATAL_ERROR "there is no page ${arg_PAGE}")
    endif()
  endif()
  _reprise_expect_text("the name" "${name}")
  # A program can have names that a target cannot.
  set(target "${name}")
  set(reserved all bin clean depend edit_cache help install list_install_components package package_source preinstall
               rebuild_cache reprise ship shipped test test-bin)
  if(NOT name MATCHES "^[A-Za-z0-9_][A-Za-z0-9_.+-]*$" OR name IN_LIST reserved OR name MATCHES "^reprise_")
    string(MAKE_C_IDENTIFIER "game_${name}" target)
  endif()

  set(main ${arg_SOURCES})
  set(links ${arg_LINKS} reprise::engine)
  set(asset_owner ${target})
  if(arg_TESTS)
    list(FILTER main INCLUDE REGEX "(^|/)main\\.cpp$")
    list(REMOVE_ITEM arg_SOURCES ${main})
    if(NOT main OR NOT arg_SOURCES)
      message(FATAL_ERROR "with TESTS, the SOURCES of ${name} must be main.cpp and the files that the tests use")
    endif()
    add_library(${target}_rules STATIC ${arg_SOURCES})
    target_link_libraries(${target}_rules PUBLIC ${links})
    set(links ${target}_rules)
    set(asset_owner ${target}_rules)

    add_executable(${target}_test ${arg_TESTS})
    target_link_libraries(${target}_test PRIVATE ${links})
    set_target_properties(${target}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/test-bin")
    add_test(NAME ${target}_test COMMAND ${target}_test WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()

  add_executable(${target} ${main})
  target_link_libraries(${target} PRIVATE ${links})
  if(name IN_LIST reserved AND NOT WIN32)
    # For Ninja, CMake makes a target of each program's file name too.
    add_custom_command(TARGET ${target} POST_BUILD
                       COMMAND ${CMAKE_COMMAND} -E create_symlink ${target} "$<TARGET_FILE_DIR:${target}>/${name}"
                       VERBATIM)
  else()
    set_target_properties(${target} PROPERTIES OUTPUT_NAME "${name}")
  endif()
  if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  endif()
  if(DEFINED arg_ASSETS)
    reprise_add_assets(${asset_owner} "${arg_ASSETS}")
  endif()

  set(folder "")
  foreach(owner ${asset_owner} ${arg_LINKS})
    if(TARGET ${owner} AND NOT folder)
      get_target_property(folder ${owner} REPRISE_ASSETS)
    endif()
  endforeach()
  if(EMSCRIPTEN)
    _reprise_add_page(${target} "${name}" "${folder}" "${arg_ICON}" "${arg_PAGE}")
  elseif(folder)
    # With the folder in its name, the command changes when that does.
    string(MD5 digest "${folder}")
    set(written "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${digest}-assets")
    set(beside "$<TARGET_FILE_DIR:${target}>/$<TARGET_FILE_BASE_NAME:${target}>-assets")
    file(WRITE "${written}" "${folder}\n")
    # What is there may be a link, which a copy would follow.
    add_custom_command(TARGET ${target} POST_BUILD
                       COMMAND ${CMAKE_COMMAND} -E rm -f "${beside}"
                       COMMAND ${CMAKE_COMMAND} -E copy "${written}" "${beside}"
                       VERBATIM)
  endif()
  set_target_properties(${target} PROPERTIES REPRISE_ALL_FORMATS ${arg_ALL_FORMATS})
  _reprise_add_shipping(${target} "${name}" "${folder}" "${arg_ICON}" "${arg_VERSION}" "${arg_PAGE}")
endfunction()

# reprise_add_replay_tests(GAME dir)
#
# Makes a test of each recording (.rec) and script (.txt) in `dir` and below it, named as in "cave.bugs/stuck.txt".
# GAME plays it headless in the calling folder. It fails on a crash, a hang, an error, a broken invariant, or a
# recording that diverges. A script plays up to its last tick, and one more; "x.txt" starts from "x.txt.save", if that
# is there.
function(reprise_add_replay_tests game folder)
  if(NOT TARGET "${game}" OR ARGC GREATER 2)
    message(FATAL_ERROR "usage: reprise_add_replay_tests(GAME dir), after reprise_add_game(GAME ...)")
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
  string(REGEX REPLACE "/$" "" folder "${folder}")
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "there is no folder of recordings and scripts ${folder}")
  endif()
  cmake_path(GET folder FILENAME group)
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${pattern}/*.rec" "${pattern}/*.txt")
  list(FILTER files EXCLUDE REGEX "(^|/)CMakeLists\\.txt$")
  foreach(file IN LISTS files)
    set(flags --replay)
    if(file MATCHES "\\.txt$")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/${file}")
      _reprise_script_ticks("${folder}/${file}" ticks)
      # Otherwise a run that fails would leave its recording among the sources.
      string(REPLACE "/" "-" recording "${game}.${group}/${file}.rec")
      set(flags --record "${CMAKE_CURRENT_BINARY_DIR}/${recording}" --ticks ${ticks} --script)
    endif()
    list(APPEND flags "${folder}/${file}")
    if(EXISTS "${folder}/${file}.save")
      list(APPEND flags --load "${folder}/${file}.save")
    endif()
    add_test(NAME "${game}.${group}/${file}" COMMAND ${game} --headless ${flags}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties("${game}.${group}/${file}" PROPERTIES TIMEOUT 300)
  endforeach()
endfunction()

# How many ticks play all of a script, with the end of a last tap.
function(_reprise_script_ticks script result)
  file(READ "${script}" text)
  string(ASCII 239 187 191 byte_order_mark)
  string(REGEX MATCHALL "([\r\n]|${byte_order_mark})[ \t]*\\+?[0-9]+" starts "\n${text}")
  set(last 0)
  foreach(start IN LISTS starts)
    string(REGEX MATCH "[1-9][0-9]*" tick "${start}")
    if(tick GREATER last)
      set(last ${tick})
    endif()
  endforeach()
  math(EXPR ticks "${last} + 2")
  set(${result} ${ticks} PARENT_SCOPE)
endfunction()
