# Script that comes before the link of a player's program for the web. It packs ASSETS in FOLDER, and there writes
# linked_formats.cpp, by which the program has only the readers that this pack needs.
cmake_minimum_required(VERSION 3.21)
set(pack "${FOLDER}/${NAME}-assets.zip")
file(MAKE_DIRECTORY "${FOLDER}")
file(REMOVE "${pack}")
include("${CMAKE_CURRENT_LIST_DIR}/Pack.cmake")
if(EXISTS "${pack}")
  execute_process(COMMAND "${REPRISE}" formats --assets "${pack}" -o "${FOLDER}/linked_formats.cpp" COMMAND_ERROR_IS_FATAL ANY)
else()
  execute_process(COMMAND "${REPRISE}" formats -o "${FOLDER}/linked_formats.cpp" COMMAND_ERROR_IS_FATAL ANY)
endif()
