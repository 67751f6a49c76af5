# A release's folder is never edited. How this tree builds and runs it is said here, and may change.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
add_compile_options(-O0)
# No display and no sound card is needed.
set(environment SDL_VIDEODRIVER=offscreen SDL_AUDIODRIVER=dummy CXX=${CMAKE_CXX_COMPILER})
if(NOT REPRISE_INSPECTOR)
  list(APPEND environment WITHOUT_INSPECTOR=1)
endif()

foreach(release 0.1)
  set(compat_environment ${environment})
  add_subdirectory(${release})
  add_test(NAME compat.${release}.unedited COMMAND sha256sum --check --quiet ${release}.sha256
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  if(REPRISE_INSTALL)
    add_test(NAME compat.${release}.cmake
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${release}/cmake.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(compat.${release}.cmake PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 300)
  endif()
endforeach()
