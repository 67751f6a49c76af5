foreach(name built_once_and_again_after_a_change two_builds_at_once wrong_checksum_is_refused system_is_preferred
             list_matches_packages_and_manual)
  add_test(NAME libraries.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/libraries.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${name})
endforeach()
