# These do what a user does, with real programs, so each is a shell script. `./run test-ship` runs those that
# need the engine built for each target.
foreach(name new pack command platforms shim installed package subdirectory horde fetched)
  add_test(NAME ship.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
  set_tests_properties(ship.${name} PROPERTIES ENVIRONMENT CXX=${CMAKE_CXX_COMPILER} SKIP_RETURN_CODE 77)
endforeach()
# These write in the build folder.
set_tests_properties(ship.installed ship.package ship.horde PROPERTIES RESOURCE_LOCK build_folder)
set_tests_properties(ship.fetched ship.package PROPERTIES LABELS slow)
