file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${pages})
  cmake_path(GET page STEM name)
  add_test(NAME docs.${name} COMMAND ${PROJECT_SOURCE_DIR}/tools/check-docs ${page})
  set_tests_properties(docs.${name} PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endforeach()

add_test(NAME docs.a_mistake_is_reported_at_its_line
         COMMAND ${PROJECT_SOURCE_DIR}/tools/check-docs ${CMAKE_CURRENT_SOURCE_DIR}/mistaken.md)
set_tests_properties(docs.a_mistake_is_reported_at_its_line PROPERTIES PASS_REGULAR_EXPRESSION "mistaken.md:8:[0-9]+: .*spwan")

add_test(NAME docs.links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/links.sh ${pages})
