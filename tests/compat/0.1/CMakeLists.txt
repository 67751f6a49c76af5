# Programs and files of a user of Reprise 0.1. Nothing in this folder is ever edited.
# It builds within the engine's tree, or by itself against an installed engine.
if(NOT TARGET reprise::engine)
  cmake_minimum_required(VERSION 3.21)
  project(Compat LANGUAGES CXX)
  find_package(Reprise 0.1 REQUIRED COMPONENTS events sim engine)
  enable_testing()
endif()

add_library(garden_check INTERFACE)
target_include_directories(garden_check INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})

add_executable(garden_queue queue.cpp)
target_link_libraries(garden_queue PRIVATE reprise::events)

file(GLOB simulation simulation/*.cpp)
add_executable(garden_simulation ${simulation})
target_link_libraries(garden_simulation PRIVATE reprise::sim garden_check)
reprise_add_assets(garden_simulation assets NAMESPACE files)

file(GLOB presentation presentation/*.cpp)
reprise_add_game(garden_game SOURCES game/main.cpp game/garden.cpp game/exhibits.cpp ASSETS assets
                 TESTS ${presentation} LINKS garden_check)
reprise_add_replay_tests(garden_game scripts)

add_test(NAME compat.0.1.queue COMMAND garden_queue)
add_test(NAME compat.0.1.simulation COMMAND garden_simulation WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
foreach(script flags commands stored)
  add_test(NAME compat.0.1.${script} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh $<TARGET_FILE:garden_game>
                                             $<TARGET_FILE:reprise::command>)
endforeach()

get_directory_property(tests TESTS)
set_tests_properties(${tests} PROPERTIES ENVIRONMENT "${compat_environment}" TIMEOUT 300)

foreach(target garden_game_test garden_game_ship ship)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "reprise_add_game made no target ${target}")
  endif()
endforeach()
