if(NOT REPRISE_INSPECTOR)
  return()
endif()

# One small game, linked with the inspector and without it.
add_library(garden_main OBJECT garden/main.cpp)
target_link_libraries(garden_main PUBLIC reprise::engine)
target_compile_options(garden_main PRIVATE -O0)
reprise_warnings(garden_main)
foreach(program garden garden_shipped)
  add_executable(${program})
  target_link_libraries(${program} PRIVATE garden_main)
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
endforeach()
set_target_properties(garden_shipped PROPERTIES REPRISE_NO_INSPECTOR ON)

reprise_tests(inspector USES app imgui_inspector NEEDS garden garden_shipped)
