# One game in two builds, which differ in the compiler of one file.
add_library(draws_main OBJECT main.cpp)
target_link_libraries(draws_main PUBLIC reprise::engine)
target_compile_options(draws_main PRIVATE -O0)
reprise_warnings(draws_main)
foreach(compiler gcc clang)
  add_custom_command(OUTPUT scatter_${compiler}.o
                     COMMAND ${REPRISE_TEST_${compiler}} -std=c++20 -fPIC -I${PROJECT_SOURCE_DIR}/include
                             -c ${CMAKE_CURRENT_SOURCE_DIR}/scatter.cpp -o scatter_${compiler}.o
                     DEPENDS scatter.cpp scatter.hpp ${PROJECT_SOURCE_DIR}/include/reprise/world/random.hpp VERBATIM)
  add_executable(draws_${compiler} ${CMAKE_CURRENT_BINARY_DIR}/scatter_${compiler}.o)
  target_link_libraries(draws_${compiler} PRIVATE draws_main)
  set_target_properties(draws_${compiler} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin
                                                     REPRISE_NO_INSPECTOR ON)
endforeach()
