# Script behind the `ship` target. It gathers PROGRAM, the folder ASSETS as a pack, shared libraries and notices in
# FOLDER, and writes that as ARCHIVE. Target.cmake sets these and the other variables.
cmake_minimum_required(VERSION 3.21)
include("${CMAKE_CURRENT_LIST_DIR}/Notices.cmake")

if(NOT CONFIG MATCHES "Rel")
  message(WARNING "${NAME} is not optimised; configure with -DCMAKE_BUILD_TYPE=Release before you publish it")
endif()
# If a step fails, no earlier archive is left to be taken for the new one.
file(REMOVE_RECURSE "${FOLDER}" "${ARCHIVE}")
cmake_path(GET FOLDER PARENT_PATH parent)
cmake_path(GET FOLDER FILENAME top)

if(SYSTEM STREQUAL "windows")
  start_notices()
  include("${CMAKE_CURRENT_LIST_DIR}/Windows.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/Pack.cmake")
  set(packing cf "${ARCHIVE}" --format=zip)
elseif(SYSTEM STREQUAL "web")
  include("${CMAKE_CURRENT_LIST_DIR}/Web.cmake")
  forget_absent_libraries()
  start_notices()
  add_emscripten_notices()
  set(packing cf "${ARCHIVE}" --format=zip)
  # Hosts such as itch.io look for index.html at the top.
  set(parent "${FOLDER}")
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${FOLDER}")
  file(GLOB top RELATIVE "${FOLDER}" "${pattern}/*")
else()
  start_notices()
  include("${CMAKE_CURRENT_LIST_DIR}/Linux.cmake")
  include("${CMAKE_CURRENT_LIST_DIR}/Pack.cmake")
  set(packing czf "${ARCHIVE}")
endif()

# The locale has the archive mark its names as UTF-8.
execute_process(COMMAND "${CMAKE_COMMAND}" -E env LC_ALL=C.UTF-8 "${CMAKE_COMMAND}" -E tar ${packing} -- ${top}
                WORKING_DIRECTORY "${parent}" COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Shipped ${ARCHIVE}")
