# reprise_inspector stands for one of two libraries, each of which defines make_inspector. A program chooses by its
# property REPRISE_NO_INSPECTOR, so a game is linked with and without the inspector from one build of the engine.
add_library(reprise_no_inspector STATIC no_inspector.cpp)
target_include_directories(reprise_no_inspector PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(reprise_no_inspector PRIVATE reprise_core)
reprise_warnings(reprise_no_inspector)

add_library(reprise_inspector INTERFACE)
if(NOT REPRISE_INSPECTOR)
  target_link_libraries(reprise_inspector INTERFACE reprise_no_inspector)
  return()
endif()

reprise_module(imgui_inspector USES sim render platform
               LINKS PkgConfig::imgui PkgConfig::stb PkgConfig::sdl2 PkgConfig::epoxy ${CMAKE_DL_LIBS})
get_target_property(sources reprise_imgui_inspector SOURCES)
list(FILTER sources EXCLUDE REGEX "/no_inspector\\.cpp$")
set_target_properties(reprise_imgui_inspector PROPERTIES SOURCES "${sources}" UNITY_BUILD_BATCH_SIZE 0)

set(without "$<BOOL:$<TARGET_PROPERTY:REPRISE_NO_INSPECTOR>>")
target_link_libraries(reprise_inspector INTERFACE "$<${without}:reprise_no_inspector>"
                                                  "$<$<NOT:${without}>:reprise_imgui_inspector>")
