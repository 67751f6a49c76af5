# The `reprise` command.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(reprise ${sources})
target_include_directories(reprise PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(reprise PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
target_link_libraries(reprise PRIVATE reprise::engine fmt::fmt)
reprise_warnings(reprise)
