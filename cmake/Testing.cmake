# How the project's tests are declared.
reprise_use_library(gtest)
include(GoogleTest)
# All that the tests labelled `cases` need. The others are scripts, and most of them run a compiler.
add_custom_target(cases)
# The same for those labelled `portable`, which a cross build has.
add_custom_target(portable)
# Wine reads file names by the locale, and would offer downloads and a debugger in dialogs.
set(reprise_wine_environment LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winedbg.exe=)

# Declares the program test_NAME from the sources of the calling folder, and each of its cases as a test "NAME.*".
# USES names engine modules, LINKS other libraries, NEEDS programs that the cases run.
# PORTABLE ones also run in a cross build. There the whole program is one test, since an emulator is slow to start.
function(reprise_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "PORTABLE" "" "USES;LINKS;NEEDS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_USES PREPEND reprise_)
  add_executable(test_${name} ${sources})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE ${arg_USES} ${arg_LINKS} reprise::lib::fmt reprise::lib::json
                        reprise::lib::gtest $<$<PLATFORM_ID:Windows>:reprise_os>)
  # Optimising test bodies would triple their build time.
  target_compile_options(test_${name} PRIVATE -O0)
  file(RELATIVE_PATH to_source ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
  target_compile_definitions(test_${name} PRIVATE "REPRISE_BUILD_TO_SOURCE=\"${to_source}\"")
  if(arg_NEEDS)
    add_dependencies(test_${name} ${arg_NEEDS})
  endif()
  reprise_warnings(test_${name})
  add_dependencies(cases test_${name})
  if(CMAKE_CROSSCOMPILING)
    if(arg_PORTABLE)
      add_dependencies(portable test_${name})
      add_test(NAME ${name}.all COMMAND test_${name})
      set_tests_properties(${name}.all PROPERTIES TIMEOUT 600 LABELS portable ENVIRONMENT "${reprise_wine_environment}")
    endif()
    return()
  endif()
  gtest_discover_tests(test_${name} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300 LABELS cases)
endfunction()

# Tests that misuse fails to compile with one error, which holds `message`.
# `file` is compiled with the macro `case` defined; without it, the file must be sound.
function(reprise_misuse_test file case message)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME module)
  add_test(NAME ${module}.misuse.${case}
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                   -DFILE=${CMAKE_CURRENT_SOURCE_DIR}/${file} -DCASE=${case} "-DMESSAGE=${message}"
                   -P ${PROJECT_SOURCE_DIR}/cmake/ExpectCompileError.cmake)
  cmake_path(GET file STEM stem)
  if(NOT TARGET misuse_${module}_${stem})
    add_library(misuse_${module}_${stem} OBJECT ${file})
    target_link_libraries(misuse_${module}_${stem} PRIVATE reprise::events)
    target_compile_options(misuse_${module}_${stem} PRIVATE -O0)
  endif()
endfunction()
