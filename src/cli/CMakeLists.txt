# The `reprise` command.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(reprise ${sources})
set_target_properties(reprise PROPERTIES EXPORT_NAME reprise_command)
# Within a game's project, only `ship` needs it.
if(NOT REPRISE_INSTALL AND NOT REPRISE_DEVELOPER)
  set_target_properties(reprise PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_include_directories(reprise PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(reprise PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(reprise PRIVATE reprise::engine reprise::lib::fmt reprise::lib::json)
reprise_warnings(reprise)
