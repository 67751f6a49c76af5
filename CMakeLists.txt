cmake_minimum_required(VERSION 3.21)
project(Reprise VERSION 0.1.0 LANGUAGES CXX)

option(REPRISE_EVENTS_ONLY "Build nothing but the header-only event queue, which needs no library" OFF)
option(REPRISE_DEVELOPER "Build Reprise's own tests, games and examples" ${PROJECT_IS_TOP_LEVEL})
option(REPRISE_WARNINGS_AS_ERRORS "Fail on a warning in Reprise's own code" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
endif()
set(CMAKE_CXX_EXTENSIONS OFF)

add_subdirectory(src/events)
if(REPRISE_EVENTS_ONLY)
  return()
endif()

include(cmake/Dependencies.cmake)
include(cmake/Modules.cmake)
include(cmake/RepriseGame.cmake)

# Lowest first: a module uses only those before it.
set(simulation_modules core assets world components text sprite physics level ui grid save sim replay)
set(presentation_modules render audio platform inspector app)
reprise_add_modules(sim ${simulation_modules})
reprise_add_modules(engine ${presentation_modules})
target_link_libraries(reprise_engine_all INTERFACE reprise::sim)
reprise_add_folders(src/asset_names src/cli)

if(REPRISE_DEVELOPER)
  enable_testing()
  include(cmake/Games.cmake)
  include(cmake/Testing.cmake)
  reprise_add_folders(games/* examples tests/* bench)
endif()
