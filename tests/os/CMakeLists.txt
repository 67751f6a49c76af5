add_executable(os_child child/main.cpp)
set_target_properties(os_child PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
target_include_directories(os_child PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(os_child PRIVATE reprise_os reprise::lib::fmt reprise::lib::json)
target_compile_options(os_child PRIVATE -O0)
reprise_warnings(os_child)
# As a shipped game is.
set_target_properties(os_child PROPERTIES WIN32_EXECUTABLE ON)

reprise_tests(os PORTABLE USES os NEEDS os_child)
