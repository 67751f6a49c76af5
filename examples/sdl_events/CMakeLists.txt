add_executable(sdl_events main.cpp)
target_link_libraries(sdl_events PRIVATE reprise::events reprise::lib::sdl2)
reprise_warnings(sdl_events)

add_test(NAME examples.sdl_events COMMAND sdl_events 125)
set_tests_properties(examples.sdl_events PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy
                                                    PASS_REGULAR_EXPRESSION "^3 rockets burst in 125 ticks\n$")
