# reprise_inspector stands for one of two libraries, each of which defines make_inspector. A program chooses by its
# property REPRISE_NO_INSPECTOR, so a game is linked with and without the inspector from one build of the engine.
function(reprise_add_empty_inspector target shipped)
  add_library(${target} STATIC no_inspector.cpp)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_definitions(${target} PRIVATE REPRISE_SHIPPED=${shipped})
  target_link_libraries(${target} PRIVATE reprise_core reprise::lib::fmt reprise::lib::json)
  reprise_warnings(${target})
endfunction()
reprise_add_empty_inspector(reprise_no_inspector true)

# Every program has this part, for a page's replay bar.
set(transport_sources "^(timeline|transport|.*/replay_bar)\\.cpp$")
reprise_module(transport USES sim render platform)
get_target_property(sources reprise_transport SOURCES)
list(FILTER sources INCLUDE REGEX "${transport_sources}")
set_target_properties(reprise_transport PROPERTIES SOURCES "${sources}")
# A shipped game for the desktop links this file alone.
set_source_files_properties(desktop/replay_bar.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(reprise_inspector INTERFACE)
target_link_libraries(reprise_inspector INTERFACE reprise_transport)
set(without "$<BOOL:$<TARGET_PROPERTY:REPRISE_NO_INSPECTOR>>")
target_link_libraries(reprise_inspector INTERFACE "$<${without}:reprise_no_inspector>")
if(NOT REPRISE_INSPECTOR)
  # A developer's program is still not a shipped one.
  reprise_add_empty_inspector(reprise_empty_inspector false)
  target_link_libraries(reprise_inspector INTERFACE "$<$<NOT:${without}>:reprise_empty_inspector>")
  return()
endif()

reprise_module(imgui_inspector USES transport
               LINKS reprise::lib::imgui reprise::lib::stb ${CMAKE_DL_LIBS})
get_target_property(sources reprise_imgui_inspector SOURCES)
list(FILTER sources EXCLUDE REGEX "^no_inspector\\.cpp$|${transport_sources}")
set_target_properties(reprise_imgui_inspector PROPERTIES SOURCES "${sources}" UNITY_BUILD_BATCH_SIZE 0)

target_link_libraries(reprise_inspector INTERFACE "$<$<NOT:${without}>:reprise_imgui_inspector>")
