# Puts a program for the web in FOLDER, with its pack and its page. It is included, or run as a script.
# ICON and PAGE may be empty. NODE is Node.js, and FRIBIDI is that library's module.
cmake_minimum_required(VERSION 3.21)
file(MAKE_DIRECTORY "${FOLDER}")
file(REMOVE "${FOLDER}/index.html" "${FOLDER}/${NAME}-assets.zip")
cmake_path(REPLACE_EXTENSION PROGRAM LAST_ONLY .wasm OUTPUT_VARIABLE wasm)
file(COPY_FILE "${wasm}" "${FOLDER}/${NAME}.wasm")
include("${CMAKE_CURRENT_LIST_DIR}/Pack.cmake")

# A program that was linked for its pack alone may have no use for FriBidi.
set(has_fonts ON)
if(PACKED_IN)
  file(STRINGS "${PACKED_IN}/linked_formats.cpp" has_fonts REGEX "&bidi_reader")
endif()
if(has_fonts)
  file(COPY "${FRIBIDI}" DESTINATION "${FOLDER}/lib")
endif()

if(NOT ICON AND ASSETS AND EXISTS "${ASSETS}/icon.png")
  set(ICON "${ASSETS}/icon.png")
endif()
set(image "")
if(ICON)
  set(image --image "${ICON}")
endif()
cmake_path(REPLACE_EXTENSION PROGRAM LAST_ONLY .png OUTPUT_VARIABLE png)
execute_process(COMMAND "${REPRISE}" icon ${image} -o "${png}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${NODE}" "${CMAKE_CURRENT_LIST_DIR}/web/write_page.mjs" "${FOLDER}" "${NAME}" "${PROGRAM}" "${png}"
                        "${PAGE}"
                COMMAND_ERROR_IS_FATAL ANY)
