# A project of its own, which builds the library NAME from the folder SOURCE by recipes/NAME.cmake. It installs
# include/, lib/ and import.cmake, which tells Dependencies.cmake what to link.
cmake_minimum_required(VERSION 3.21)
project(RepriseLibrary LANGUAGES CXX C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
if(EMSCRIPTEN)
  # A player downloads it.
  set(CMAKE_C_FLAGS_RELEASE "-Os -DNDEBUG")
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
endif()
set(CMAKE_CXX_FLAGS_RELEASE "${CMAKE_C_FLAGS_RELEASE}")
# Without fused multiply-adds, a library computes the same on every processor.
add_compile_options(-w -ffp-contract=off "-ffile-prefix-map=${SOURCE}=${NAME}")
add_link_options(-s)
set(generated "${PROJECT_BINARY_DIR}/generated")
include_directories("${generated}" ${NEEDED_INCLUDES})

# Finds the files of the source that match patterns.
function(source_files result)
  string(REGEX REPLACE "[[*?]" "[\\0]" folder "${SOURCE}")
  set(all "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB files "${folder}/${pattern}")
    if(NOT files)
      message(FATAL_ERROR "${SOURCE} has no ${pattern}")
    endif()
    list(APPEND all ${files})
  endforeach()
  set(${result} "${all}" PARENT_SCOPE)
endfunction()

# compile(PATTERN... [EXCEPT regex] [INCLUDES folder...] [DEFINES macro...] [OPTIONS flag...]) makes the target NAME.
function(compile)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "EXCEPT" "INCLUDES;DEFINES;OPTIONS")
  source_files(files ${arg_UNPARSED_ARGUMENTS})
  if(arg_EXCEPT)
    list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.c(pp)?$")
  endif()
  add_library(${NAME} ${files})
  list(TRANSFORM arg_INCLUDES PREPEND "${SOURCE}/")
  target_include_directories(${NAME} PRIVATE ${arg_INCLUDES})
  target_compile_definitions(${NAME} PRIVATE ${arg_DEFINES})
  target_compile_options(${NAME} PRIVATE ${arg_OPTIONS})
endfunction()

# Installs the headers that match patterns in include/FOLDER.
function(headers folder)
  source_files(files ${ARGN})
  install(FILES ${files} DESTINATION include/${folder})
endfunction()

# A recipe may set these, for the code that uses the library.
set(public_defines "")
set(system_links "")
set(target ${NAME})
include(recipes/${NAME}.cmake)

set(import "set(defines ${public_defines})\nset(links ${system_links})\n")
if(TARGET ${target})
  install(TARGETS ${target} ARCHIVE DESTINATION lib LIBRARY DESTINATION lib RUNTIME DESTINATION lib)
  string(APPEND import "set(file $<TARGET_FILE_NAME:${target}>)\n"
                       "set(linker_file $<TARGET_LINKER_FILE_NAME:${target}>)\n"
                       "set(type $<TARGET_PROPERTY:${target},TYPE>)\n")
endif()
file(GENERATE OUTPUT import.cmake CONTENT "${import}" CONDITION $<CONFIG:Release>)
install(FILES "${PROJECT_BINARY_DIR}/import.cmake" DESTINATION .)
