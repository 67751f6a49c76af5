# Script behind `reprise ship`. It builds the target `ship` of the CMake project PROJECT for SYSTEM, in a build folder of
# its own. HOST is the prefix of the `reprise` command, and VERSION is its version.
cmake_minimum_required(VERSION 3.21)
set(as_list "${PROJECT}" "${HOST}" end)
list(LENGTH as_list length)
if(NOT length EQUAL 3)
  message(FATAL_ERROR "CMake cannot build with an unmatched square bracket in a path; rename ${PROJECT} or ${HOST}")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/Needs.cmake")
include(CMakePackageConfigHelpers)

set(build "${PROJECT}/build/ship-${SYSTEM}")
set(settings -G Ninja --log-level=NOTICE --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release
             "-DREPRISE_HOST_TOOLS=${HOST}" "-DREPRISE_SHIP_TO=${PROJECT}/build/shipped")
if(SYSTEM STREQUAL "web" OR (SYSTEM STREQUAL "windows" AND NOT CMAKE_HOST_WIN32))
  cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH modules)
  list(APPEND settings "-DCMAKE_TOOLCHAIN_FILE=${modules}/toolchains/${SYSTEM}.cmake")
else()
  list(APPEND settings -DREPRISE_FROM_SOURCE=all)
endif()

# A game that fetches the engine builds it itself. One that calls find_package finds this, which builds it on demand.
set(package "${build}/reprise-package")
file(WRITE "${package}/RepriseConfig.cmake"
     "include([==[${CMAKE_CURRENT_LIST_DIR}/Engine.cmake]==])\n"
     "_reprise_build_engine(${SYSTEM} reprise_package)\n"
     "include(\"\${reprise_package}/RepriseConfig.cmake\")\n")
write_basic_package_version_file("${package}/RepriseConfigVersion.cmake" VERSION ${VERSION}
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)

# CMake keeps the first toolchain file that a build folder was given, and it moves with the engine.
set(earlier "")
if(EXISTS "${build}/settings.txt")
  file(READ "${build}/settings.txt" earlier)
endif()
if(NOT earlier STREQUAL settings)
  file(REMOVE_RECURSE "${build}/CMakeCache.txt" "${build}/CMakeFiles")
  file(WRITE "${build}/settings.txt" "${settings}")
endif()

execute_process(COMMAND "${CMAKE_COMMAND}" -S "${PROJECT}" -B "${build}" ${settings} "-DReprise_DIR=${package}"
                RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "the project did not configure for ${SYSTEM}")
endif()
file(STRINGS "${build}/build.ninja" has_game REGEX "^build ship:")
if(NOT has_game)
  message(FATAL_ERROR "${PROJECT} has no game: its CMakeLists.txt never calls reprise_add_game")
endif()
execute_process(COMMAND "${CMAKE_COMMAND}" --build "${build}" --target ship RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "the game did not build for ${SYSTEM}")
endif()
