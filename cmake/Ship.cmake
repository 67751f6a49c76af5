# Script behind the `ship` target. It gathers PROGRAM, the folder ASSETS as a pack, libraries and their licences in
# DESTINATION/NAME, and writes that as an archive beside it. REPRISE is the `reprise` command, and the folder
# OWN_NOTICES, if there is one, holds further notices.
cmake_minimum_required(VERSION 3.21)

# Every desktop has these, and they must be its own, since its drivers and servers are built against them.
set(desktop_libraries
    "^ld-linux" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+|z|zstd|freetype)\\.so"
    "^lib(E?GL|OpenGL|drm|gbm)" "^lib(X11|Xext|Xcursor|Xi|Xfixes|Xrandr|xkbcommon)\\.so" "^lib(xcb|wayland-)"
    "^lib(asound|pulse|dbus-1)[.-]")
# These leave their code in the program itself.
set(built_in_packages libcli11-dev nlohmann-json3-dev)

set(folder "${DESTINATION}/${NAME}")
set(licences "${folder}/licenses")

# Copies the notice of a Debian package, and the licences to which it refers.
function(copy_notice package)
  set(notice "/usr/share/doc/${package}/copyright")
  if(EXISTS "${OWN_NOTICES}/${package}.txt")
    return()
  elseif(NOT EXISTS "${notice}")
    message(WARNING "no licence notice for ${package} was found; put it in ${OWN_NOTICES}/${package}.txt")
    return()
  endif()
  file(COPY_FILE "${notice}" "${licences}/${package}.txt")
  file(READ "${notice}" text)
  string(REGEX MATCHALL "/usr/share/common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" texts "${text}")
  foreach(file IN LISTS texts)
    cmake_path(GET file FILENAME name)
    if(EXISTS "${file}")
      file(COPY_FILE "${file}" "${licences}/common/${name}.txt")
    endif()
  endforeach()
endfunction()

function(copy_library library)
  cmake_path(GET library FILENAME name)
  file(REAL_PATH "${library}" file)
  file(COPY_FILE "${file}" "${folder}/lib/${name}")

  # dpkg may know the file under /lib or under /usr/lib.
  string(REGEX REPLACE "^/usr" "*" pattern "${file}")
  execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^[^:]+")
    copy_notice("${name}")
    return()
  endif()
  set(package "${CMAKE_MATCH_0}")
  copy_notice("${package}")
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" "${package}"
                  OUTPUT_VARIABLE source)
  string(REGEX MATCH "^[^\n]*" source "${source}")
  file(APPEND "${licences}/README.txt" "lib/${name}: see ${package}.txt; unchanged from the source package ${source}\n")
endfunction()

if(NOT CONFIG MATCHES "Rel")
  message(WARNING "${NAME} is not optimised; configure with -DCMAKE_BUILD_TYPE=Release before you publish it")
endif()
file(REMOVE_RECURSE "${folder}")
file(MAKE_DIRECTORY "${folder}/lib" "${licences}/common")
file(COPY_FILE "${PROGRAM}" "${folder}/${NAME}")
# CMake has added the folders of the project's own shared libraries.
file(RPATH_SET FILE "${folder}/${NAME}" NEW_RPATH "$ORIGIN/lib")

if(ASSETS)
  # A zip cannot be empty. The brackets keep the folder's own name from being read as a pattern.
  string(REGEX REPLACE "[[*?]" "[\\0]" pattern "${ASSETS}")
  file(GLOB_RECURSE files FOLLOW_SYMLINKS RELATIVE "${ASSETS}" "${pattern}/*")
  list(FILTER files EXCLUDE REGEX "(^|/)\\.|~$")
endif()
if(NOT "${files}" STREQUAL "")
  execute_process(COMMAND "${REPRISE}" pack "${ASSETS}" -o "${folder}/${NAME}-assets.zip" COMMAND_ERROR_IS_FATAL ANY)
endif()

if(IS_DIRECTORY "${OWN_NOTICES}")
  file(COPY "${OWN_NOTICES}/" DESTINATION "${licences}")
endif()
file(COPY_FILE "${LICENSE}" "${licences}/reprise.txt")
list(JOIN built_in_packages ", " built_in)
file(WRITE "${licences}/README.txt" "The program holds code of reprise, ${built_in}. Their notices are here.\n"
                                    "Licences that a notice names under /usr/share/common-licenses are in common/.\n\n")
foreach(package IN LISTS built_in_packages)
  copy_notice(${package})
endforeach()
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${desktop_libraries})
foreach(library IN LISTS libraries)
  copy_library("${library}")
endforeach()

execute_process(COMMAND "${CMAKE_COMMAND}" -E tar czf "${folder}-${PLATFORM}.tar.gz" -- "${NAME}"
                WORKING_DIRECTORY "${DESTINATION}" COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "Shipped ${folder}-${PLATFORM}.tar.gz")
