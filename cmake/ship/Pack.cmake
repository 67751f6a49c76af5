# Writes the folder ASSETS as a pack for SYSTEM, in FOLDER. PACKED_IN is a folder where that has been done already.
if(PACKED_IN)
  if(EXISTS "${PACKED_IN}/${NAME}-assets.zip")
    file(COPY_FILE "${PACKED_IN}/${NAME}-assets.zip" "${FOLDER}/${NAME}-assets.zip")
  endif()
elseif(ASSETS)
  # A zip cannot be empty. The brackets keep the folder's own name from being read as a pattern.
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${ASSETS}")
  file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${ASSETS}" "${pattern}/*")
  list(FILTER files EXCLUDE REGEX "(^|/)\\.|~$")
  if(NOT "${files}" STREQUAL "")
    execute_process(COMMAND "${REPRISE}" pack "${ASSETS}" -o "${FOLDER}/${NAME}-assets.zip" --target ${SYSTEM}
                    COMMAND_ERROR_IS_FATAL ANY)
  endif()
endif()
