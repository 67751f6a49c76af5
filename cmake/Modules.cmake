# How the engine's own targets are declared.
include("${CMAKE_CURRENT_LIST_DIR}/WebFlags.cmake")

# Turns on the project's warnings for one of its own targets.
function(reprise_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow)
  # In a unity build, g++ takes each source file for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  if(REPRISE_WARNINGS_AS_ERRORS)
    target_compile_options(${target} PRIVATE -Werror)
  endif()
endfunction()

# Declares the library reprise_NAME from the sources of the calling folder. Those in its `web/` are for the web alone,
# and those in its `desktop/` for every other target.
# USES names the lower modules that it includes; LINKS names outside libraries, which stay private.
function(reprise_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "USES;LINKS")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
  if(EMSCRIPTEN)
    list(FILTER sources EXCLUDE REGEX "^desktop/")
  else()
    list(FILTER sources EXCLUDE REGEX "^web/")
  endif()
  list(TRANSFORM arg_USES PREPEND reprise_)
  add_library(reprise_${name} STATIC ${sources})
  target_include_directories(reprise_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  # core/internal.hpp includes headers of these two.
  target_link_libraries(reprise_${name} PUBLIC ${arg_USES} PRIVATE reprise::lib::fmt reprise::lib::json ${arg_LINKS})
  reprise_warnings(reprise_${name})
  if(EMSCRIPTEN)
    # A player's program defines what this file does, so it must be an object of its own.
    set_source_files_properties(linked_formats.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    reprise_web_compile_flags(${name})
  endif()
endfunction()

# Adds each folder that matches a pattern and has a CMakeLists.txt.
function(reprise_add_folders)
  foreach(pattern ${ARGN})
    file(GLOB lists CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${pattern}/CMakeLists.txt)
    foreach(list ${lists})
      cmake_path(GET list PARENT_PATH folder)
      add_subdirectory(${folder})
    endforeach()
  endforeach()
endfunction()

# Adds the given modules and gathers them as reprise::GROUP.
function(reprise_add_modules group)
  add_library(reprise_${group}_all INTERFACE)
  add_library(reprise::${group} ALIAS reprise_${group}_all)
  foreach(module ${ARGN})
    reprise_add_folders(src/${module})
    target_link_libraries(reprise_${group}_all INTERFACE $<TARGET_NAME_IF_EXISTS:reprise_${module}>)
  endforeach()
endfunction()
