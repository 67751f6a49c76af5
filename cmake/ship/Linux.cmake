# Puts a Linux program in FOLDER, and the shared libraries that it needs in lib/.

# The parts of glibc work only with their own version of it, and the player's drivers may need a newer C++ runtime.
set(runtimes "^ld-linux" "^lib(c|m|mvec|dl|rt|pthread|resolv|util|anl|BrokenLocale|nss_[a-z]+|gcc_s|stdc\\+\\+)\\.so")
# These must be the desktop's own, since its drivers and servers are built against them. Only a system's SDL links them.
set(desktop "^lib(E?GL|OpenGL|drm|gbm)" "^lib(X11|Xext|Xcursor|Xi|Xfixes|Xrandr|xkbcommon)\\.so" "^lib(xcb|wayland-)"
            "^lib(asound|pulse|dbus-1)[.-]")

file(COPY_FILE "${PROGRAM}" "${FOLDER}/${NAME}")
# CMake has added the folders in which the libraries were built.
file(RPATH_SET FILE "${FOLDER}/${NAME}" NEW_RPATH "$ORIGIN/lib")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${PROGRAM}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_EXCLUDE_REGEXES ${runtimes} ${desktop})

# sdl2-compat opens SDL 3 when it starts, so no list of dependencies shows that.
set(sdl2 "${libraries}")
list(FILTER sdl2 INCLUDE REGEX "/libSDL2-2\\.0\\.so[^/]*$")
if(sdl2)
  file(STRINGS "${sdl2}" is_shim REGEX "libSDL3\\.so\\.0" LIMIT_COUNT 1)
endif()
if(is_shim)
  cmake_path(REPLACE_FILENAME sdl2 libSDL3.so.0 OUTPUT_VARIABLE sdl3)
  if(NOT EXISTS "${sdl3}")
    message(FATAL_ERROR "${sdl2} is a shim over SDL 3, which is not beside it; `reprise ship` builds an SDL 2 of its own")
  endif()
  file(GET_RUNTIME_DEPENDENCIES LIBRARIES "${sdl3}" RESOLVED_DEPENDENCIES_VAR more
       PRE_EXCLUDE_REGEXES ${runtimes} ${desktop})
  list(APPEND libraries "${sdl3}" ${more})
  list(REMOVE_DUPLICATES libraries)
endif()

file(MAKE_DIRECTORY "${FOLDER}/lib")
foreach(library IN LISTS libraries)
  cmake_path(GET library FILENAME name)
  copy_library("${library}" "lib/${name}")
endforeach()
