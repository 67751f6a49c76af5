# All the CMake that a game needs.

# reprise_add_assets(TARGET dir [NAMESPACE name])
#
# Gives TARGET, and whatever links it, a header "assets.hpp" with a typed handle for each asset in `dir`. Every build
# looks at the folder, and rewrites the header only if the names have changed.
function(reprise_add_assets target folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "NAMESPACE" "")
  if(NOT arg_NAMESPACE)
    set(arg_NAMESPACE assets)
  endif()
  cmake_path(ABSOLUTE_PATH folder NORMALIZE)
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

# reprise_add_game(NAME SOURCES file... [ASSETS dir] [LINKS target...])
#
# Builds the program bin/NAME on the whole engine. It finds its assets through the link bin/NAME-assets. They are those
# of ASSETS, or else of a library in LINKS that was given some by reprise_add_assets, as a game shared with tests is.
function(reprise_add_game name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ASSETS" "SOURCES;LINKS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "usage: reprise_add_game(NAME SOURCES file... [ASSETS dir] [LINKS target...])")
  endif()
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LINKS} reprise::engine)
  if(NOT CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}/bin")
  endif()
  if(arg_ASSETS)
    reprise_add_assets(${name} "${arg_ASSETS}")
  endif()

  foreach(owner ${name} ${arg_LINKS})
    if(TARGET ${owner})
      get_target_property(folder ${owner} REPRISE_ASSETS)
      if(folder)
        add_custom_command(TARGET ${name} POST_BUILD
                           COMMAND ${CMAKE_COMMAND} -E create_symlink "${folder}" "$<TARGET_FILE:${name}>-assets"
                           VERBATIM)
        break()
      endif()
    endif()
  endforeach()
endfunction()
