reprise_example(services)
target_link_libraries(services PRIVATE Threads::Threads)
