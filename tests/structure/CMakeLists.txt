add_test(NAME structure.layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh ${PROJECT_SOURCE_DIR})
add_test(NAME structure.violations_are_found COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/violations.sh ${PROJECT_SOURCE_DIR})
add_test(NAME structure.headers_compile_alone COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(structure.violations_are_found structure.headers_compile_alone
                     PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
set_tests_properties(structure.headers_compile_alone PROPERTIES LABELS slow)
