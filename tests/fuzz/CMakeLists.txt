# The program `fuzz`, which only `./run fuzz` builds: it needs Clang and libFuzzer.
set(trace_reader ${PROJECT_SOURCE_DIR}/src/cli/trace/event_line.cpp)
add_executable(fuzz EXCLUDE_FROM_ALL main.cpp asset_readers.cpp catalog_readers.cpp media_readers.cpp picture_readers.cpp
                                     run_readers.cpp ${trace_reader})
target_include_directories(fuzz PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(fuzz PRIVATE reprise::sim reprise_audio reprise::lib::fmt reprise::lib::sndfile)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
file(RELATIVE_PATH to_source ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR})
target_compile_definitions(fuzz PRIVATE "REPRISE_BUILD_TO_SOURCE=\"${to_source}\"")
reprise_warnings(fuzz)
