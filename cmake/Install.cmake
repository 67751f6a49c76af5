# What `cmake --install` puts in a prefix. The build folder gets the same CMake package, so it serves as a prefix too.
if(NOT REPRISE_INSTALL)
  return()
endif()
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Reprise)
set(built_package ${PROJECT_BINARY_DIR}/${package_folder})

# Installs targets, and writes FILE.cmake, which imports them.
function(reprise_export file)
  install(TARGETS ${ARGN} EXPORT ${file} ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/reprise
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(EXPORT ${file} DESTINATION ${package_folder})
  export(EXPORT ${file} FILE ${built_package}/${file}.cmake)
endfunction()

reprise_export(RepriseEvents reprise_events)
if(REPRISE_EVENTS_ONLY)
  set(components events)
  set(any_machine ARCH_INDEPENDENT)
  install(FILES include/reprise/events.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/reprise)
  install(DIRECTORY include/reprise/events DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/reprise)
else()
  set(components "events|sim|engine")
  set(libraries reprise_sim_all reprise_engine_all)
  foreach(module ${simulation_modules} ${presentation_modules})
    if(EXISTS ${PROJECT_SOURCE_DIR}/src/${module}/CMakeLists.txt)
      get_directory_property(targets DIRECTORY src/${module} BUILDSYSTEM_TARGETS)
      list(APPEND libraries ${targets})
    endif()
  endforeach()
  install(TARGETS reprise_asset_names EXPORT RepriseEngine DESTINATION ${CMAKE_INSTALL_LIBEXECDIR}/reprise)
  reprise_export(RepriseEngine ${libraries} reprise)
  # With this, a build folder that has the command has all that a game, or an installation, needs.
  add_dependencies(reprise ${libraries} reprise_asset_names)
  install(DIRECTORY include/reprise DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  foreach(file cmake/Dependencies.cmake cmake/RepriseGame.cmake cmake/Ship.cmake LICENSE)
    cmake_path(GET file FILENAME name)
    configure_file(${file} ${built_package}/${name} COPYONLY)
    install(FILES ${file} DESTINATION ${package_folder})
  endforeach()
  # `reprise new` copies this.
  install(DIRECTORY examples/starter DESTINATION share/reprise)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/reprise)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples/starter ${PROJECT_BINARY_DIR}/share/reprise/starter SYMBOLIC)
  install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/reprise)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()

configure_file(cmake/RepriseConfig.cmake.in ${built_package}/RepriseConfig.cmake @ONLY)
write_basic_package_version_file(${built_package}/RepriseConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ${any_machine})
install(FILES ${built_package}/RepriseConfig.cmake ${built_package}/RepriseConfigVersion.cmake
        DESTINATION ${package_folder})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/reprise RENAME copyright)
