# The `ship` target. REPRISE_SHIP_TO, which `reprise ship` sets, is where it writes NAME-SYSTEM/ and its archive.

# Gives a Windows program an icon and a version. `icon` is an image, or empty for the one in `assets` or Reprise's own.
function(_reprise_add_resources program name assets icon version)
  if(version STREQUAL "")
    set(version "${PROJECT_VERSION}")
  endif()
  if(version STREQUAL "")
    set(version 0.1.0)
  endif()
  string(REPLACE "." ";" numbers "${version}.0.0.0")
  list(SUBLIST numbers 0 4 numbers)
  foreach(number IN LISTS numbers)
    if(NOT version MATCHES "^[0-9]+(\\.[0-9]+)?(\\.[0-9]+)?(\\.[0-9]+)?$" OR number GREATER 65535)
      message(FATAL_ERROR "${name} has the version \"${version}\"; Windows takes up to four numbers below 65536, as in 1.2.3")
    endif()
  endforeach()
  # With a leading zero, a number would be octal.
  list(TRANSFORM numbers REPLACE "^0+([0-9]+)$" "\\1")
  list(JOIN numbers "," numbers)
  string(REPLACE "\\" "\\\\" text "${name}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${program}_resources")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/resources.rc.in" "${folder}/game.rc" @ONLY)

  if(icon STREQUAL "" AND assets AND EXISTS "${assets}/icon.png")
    set(icon "${assets}/icon.png")
  endif()
  set(image "")
  if(NOT icon STREQUAL "")
    set(image --image "${icon}")
  endif()
  # Not as a source of the program: windres would split the paths of its include folders at their spaces.
  add_custom_command(OUTPUT "${folder}/game.o"
                     COMMAND reprise::command icon ${image} -o game.ico
                     COMMAND "${CMAKE_RC_COMPILER}" --codepage=65001 -O coff game.rc game.o
                     DEPENDS "${folder}/game.rc" ${icon}
                     WORKING_DIRECTORY "${folder}"
                     COMMENT "Making the icon and version of ${program}"
                     VERBATIM)
  target_sources(${program} PRIVATE "${folder}/game.o")
endfunction()

# `result` has what Web.cmake needs to know of a game's page.
function(_reprise_page_settings result icon page)
  # Emscripten needs Node.js too, and brings its own from conda-forge or in its SDK.
  file(GLOB in_sdk "${EMSCRIPTEN_ROOT_PATH}/../../node/*/bin")
  find_program(node NAMES node nodejs NAMES_PER_DIR HINTS "${EMSCRIPTEN_ROOT_PATH}/../../bin" ${in_sdk}
               NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
  get_property(fribidi TARGET reprise::lib::fribidi PROPERTY REPRISE_FOLDER)
  set(${result} "-DNODE=${node}" "-DICON=${icon}" "-DPAGE=${page}" "-DFRIBIDI=${fribidi}/lib/fribidi.wasm" PARENT_SCOPE)
endfunction()

# Adds TARGET_page, which writes a developer's build of a game for the web to bin/NAME-web.
function(_reprise_add_page target name assets icon page)
  _reprise_page_settings(settings "${icon}" "${page}")
  add_custom_target(${target}_page ALL
                    COMMAND ${CMAKE_COMMAND} "-DNAME=${name}" "-DPROGRAM=$<TARGET_FILE:${target}>" "-DASSETS=${assets}"
                            "-DREPRISE=$<TARGET_FILE:reprise::command>" "-DFOLDER=$<TARGET_FILE_DIR:${target}>/${name}-web"
                            -DSYSTEM=web ${settings} -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Web.cmake"
                    COMMENT "Writing the page of ${target}"
                    VERBATIM)
endfunction()

# Links `program` with only the readers that its assets need. Every build packs them in `folder` to find those.
function(_reprise_link_needed_formats program name assets folder)
  add_custom_target(${program}_formats
                    COMMAND ${CMAKE_COMMAND} "-DNAME=${name}" "-DASSETS=${assets}" "-DREPRISE=$<TARGET_FILE:reprise::command>"
                            "-DFOLDER=${folder}" -DSYSTEM=web -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Formats.cmake"
                    BYPRODUCTS "${folder}/linked_formats.cpp"
                    COMMENT "Finding the formats of ${program}"
                    VERBATIM)
  add_dependencies(${program} ${program}_formats)
  target_sources(${program} PRIVATE "${folder}/linked_formats.cpp")
  set_target_properties(${program} PROPERTIES UNITY_BUILD OFF)
endfunction()

# Sets `built_names` and `built_folders` to the libraries that were built from source, and `built_in_packages` to the
# Debian packages whose code ends up in the program itself.
macro(_reprise_list_notices)
  set(built_names "")
  set(built_folders "")
  set(built_in_packages "")
  get_property(libraries GLOBAL PROPERTY REPRISE_LIBRARIES)
  list(REMOVE_ITEM libraries gtest imgui)
  foreach(library IN LISTS libraries)
    get_property(built TARGET reprise::lib::${library} PROPERTY REPRISE_FOLDER)
    if(built)
      list(APPEND built_names ${library})
      list(APPEND built_folders "${built}")
    elseif(library MATCHES "^(cli11|json|stb)$")
      _reprise_read_entry(${library})
      list(GET library_DEBIAN 1 package)
      list(APPEND built_in_packages ${package})
    endif()
  endforeach()
  if(MINGW)
    list(APPEND built_in_packages mingw-w64-common)
  endif()
endmacro()

# Adds TARGET_ship, which `ship` builds. It links the game's objects again, for a player's machine.
function(_reprise_add_shipping target name assets icon version page)
  set(program ${target}_for_players)
  add_executable(${program} EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}>)
  target_link_libraries(${program} PRIVATE $<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},LINK_LIBRARIES>>)
  target_link_options(${program} PRIVATE $<TARGET_PROPERTY:${target},LINK_OPTIONS>)
  if(EMSCRIPTEN)
    # Only after the link, whose optimiser sorts the functions by their names.
    add_custom_command(TARGET ${program} POST_BUILD
                       COMMAND "${EMSCRIPTEN_ROOT_PATH}/emstrip${EMCC_SUFFIX}"
                               "$<TARGET_FILE_DIR:${program}>/$<TARGET_FILE_BASE_NAME:${program}>.wasm"
                       VERBATIM)
  else()
    target_link_options(${program} PRIVATE -s)
  endif()
  set_target_properties(${program} PROPERTIES
                        REPRISE_NO_INSPECTOR ON
                        LINKER_LANGUAGE CXX
                        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  set(destination "${CMAKE_BINARY_DIR}/shipped")
  if(REPRISE_SHIP_TO)
    set(destination "${REPRISE_SHIP_TO}")
  endif()
  if(WIN32)
    set(system windows)
    set(folder "${destination}/${name}-windows")
    set(archive "${folder}.zip")
    set(for_system "-DCOMPILER=${CMAKE_CXX_COMPILER}" "-DOBJDUMP=${CMAKE_OBJDUMP}")
    set(linked_files "$<TARGET_RUNTIME_DLLS:${program}>")
    foreach(linker ${target} ${target}_rules)
      if(TARGET ${linker})
        list(APPEND linked_files "$<FILTER:$<TARGET_PROPERTY:${linker},LINK_LIBRARIES>,INCLUDE,/>")
      endif()
    endforeach()
    # No console window opens.
    set_target_properties(${program} PROPERTIES WIN32_EXECUTABLE ON)
    _reprise_add_resources(${program} "${name}" "${assets}" "${icon}" "${version}")
  elseif(EMSCRIPTEN)
    set(system web)
    set(folder "${destination}/${name}-web")
    set(archive "${folder}.zip")
    _reprise_page_settings(for_system "${icon}" "${page}")
    set(map "${CMAKE_CURRENT_BINARY_DIR}/${program}.map")
    target_link_options(${program} PRIVATE "SHELL:-Xlinker \"-Map=${map}\"")
    list(APPEND for_system "-DEMSCRIPTEN_ROOT=${EMSCRIPTEN_ROOT_PATH}" "-DMAP=${map}")
    set(linked_files "")
    get_target_property(keeps_all ${target} REPRISE_ALL_FORMATS)
    if(NOT keeps_all)
      set(packed_in "${CMAKE_CURRENT_BINARY_DIR}/${program}_pack")
      _reprise_link_needed_formats(${program} "${name}" "${assets}" "${packed_in}")
      list(APPEND for_system "-DPACKED_IN=${packed_in}")
    endif()
  else()
    set(system linux)
    set(folder "${destination}/${name}-linux")
    set(archive "${folder}.tar.gz")
    if(NOT REPRISE_SHIP_TO)
      set(folder "${destination}/${name}")
      set(archive "${folder}-linux-${CMAKE_SYSTEM_PROCESSOR}.tar.gz")
    endif()
    set(for_system "")
    set(linked_files "")
    # Unlike a RUNPATH, an RPATH also serves the libraries that libraries load.
    target_link_options(${program} PRIVATE LINKER:--disable-new-dtags)
    set_target_properties(${program} PROPERTIES BUILD_RPATH "$ORIGIN/lib")
  endif()

  _reprise_list_notices()
  # An installed package has the licence one folder up, and the source tree two.
  find_file(licence LICENSE PATHS "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/.." "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../.."
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  add_custom_target(${target}_ship
                    COMMAND ${CMAKE_COMMAND} "-DNAME=${name}" "-DPROGRAM=$<TARGET_FILE:${program}>" "-DASSETS=${assets}"
                            "-DREPRISE=$<TARGET_FILE:reprise::command>" "-DLICENSE=${licence}" "-DCONFIG=$<CONFIG>"
                            -DSYSTEM=${system} "-DFOLDER=${folder}" "-DARCHIVE=${archive}" ${for_system}
                            "-DLINKED_FILES=${linked_files}" "-DOWN_NOTICES=${CMAKE_CURRENT_SOURCE_DIR}/licenses"
                            "-DBUILT_NAMES=${built_names}" "-DBUILT_FOLDERS=${built_folders}"
                            "-DBUILT_IN_PACKAGES=${built_in_packages}"
                            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Gather.cmake"
                    COMMENT "Shipping ${target}"
                    VERBATIM)
  if(NOT TARGET ship)
    add_custom_target(ship)
  endif()
  add_dependencies(ship ${target}_ship)
endfunction()
