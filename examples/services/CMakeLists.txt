reprise_example(services)
if(NOT EMSCRIPTEN)
  target_link_libraries(services PRIVATE Threads::Threads)
endif()
