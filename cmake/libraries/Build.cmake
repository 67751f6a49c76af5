# Builds a library from source, once, into the user's cache. A build's folder is named by a hash of all that went into
# it, so a change makes a new folder, and a finished one is never written again.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/Sources.cmake")

function(_reprise_library name)
  set_property(GLOBAL APPEND PROPERTY REPRISE_KNOWN_LIBRARIES ${name})
  set_property(GLOBAL PROPERTY REPRISE_LIBRARY_${name} "${ARGN}")
endfunction()
include("${CMAKE_CURRENT_LIST_DIR}/List.cmake")

# Sets library_VERSION and so on from a library's entry in the list.
macro(_reprise_read_entry name)
  get_property(library_entry GLOBAL PROPERTY REPRISE_LIBRARY_${name})
  if(NOT library_entry)
    message(FATAL_ERROR "Reprise has no library named \"${name}\"")
  endif()
  cmake_parse_arguments(library "SHARED;CXX;NOT_WEB;DEBIAN_13" "VERSION;URL;SHA256;DEBIAN_SHA256;LICENCE;TARGET;HEADER;SUFFIX"
                        "OF_FILES;NOTICES;DEBIAN;PACKAGE;FILES;NEEDS;DEFINES" ${library_entry})
endmacro()

# `settings` is a cache script that makes a library's build use the calling project's compiler, and `identity` is the
# part of it that affects the result.
function(_reprise_library_settings)
  # Optimisation, sanitizers and the like stay out, so one build serves every preset. These flags change the ABI.
  string(REGEX MATCHALL " (-stdlib=|--sysroot=|--target=|--gcc-|-m32|-m64|-D_GLIBCXX_(DEBUG|USE_CXX11_ABI))[^ ]*" abi
         " ${CMAKE_CXX_FLAGS}")
  string(JOIN "" CMAKE_CXX_FLAGS ${abi})
  list(FILTER abi INCLUDE REGEX "^ (--sysroot|-m)")
  string(JOIN "" CMAKE_C_FLAGS ${abi})
  set(LINUX_DESKTOP OFF)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    set(LINUX_DESKTOP ON)
  endif()
  set(names CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_C_FLAGS CMAKE_SYSROOT CMAKE_CXX_COMPILER_TARGET LINUX_DESKTOP)
  if(CMAKE_CROSSCOMPILING)
    list(APPEND names CMAKE_SYSTEM_NAME CMAKE_SYSTEM_PROCESSOR CMAKE_C_COMPILER EMSCRIPTEN_ROOT_PATH)
  endif()

  set(identity "${CMAKE_CXX_COMPILER_VERSION}")
  foreach(name IN LISTS names)
    string(APPEND identity " ${${name}}")
  endforeach()
  if(CMAKE_TOOLCHAIN_FILE)
    file(SHA256 "${CMAKE_TOOLCHAIN_FILE}" toolchain)
    string(APPEND identity " ${toolchain}")
  endif()
  set(CMAKE_C_COMPILER_LAUNCHER "${CMAKE_CXX_COMPILER_LAUNCHER}")

  set(settings "")
  foreach(name IN LISTS names ITEMS CMAKE_TOOLCHAIN_FILE CMAKE_MAKE_PROGRAM CMAKE_C_COMPILER_LAUNCHER
                                    CMAKE_CXX_COMPILER_LAUNCHER)
    if(NOT "${${name}}" STREQUAL "")
      string(APPEND settings "set(${name} [==[${${name}}]==] CACHE STRING \"\")\n")
    endif()
  endforeach()
  set(settings "${settings}" PARENT_SCOPE)
  string(SHA256 identity "${identity}")
  set(identity ${identity} PARENT_SCOPE)
endfunction()

# The hash of what a library's build depends on. `includes` are the header folders of the libraries that it needs.
function(_reprise_library_key name identity source includes result)
  _reprise_read_entry(${name})
  file(READ "${source}/origin.txt" origin)
  set(inputs "${identity} ${library_SHA256} ${library_SHARED} ${library_NOTICES} ${origin} ${includes}")
  foreach(file CMakeLists.txt recipes/${name}.cmake)
    set(file "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${file}")
    file(SHA256 "${file}" hash)
    string(APPEND inputs " ${hash}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  endforeach()
  # SDL has a driver for each of these that is installed.
  if(name STREQUAL "sdl2" AND NOT CMAKE_CROSSCOMPILING)
    foreach(header X11/Xlib.h X11/Xcursor/Xcursor.h X11/extensions/XInput2.h X11/extensions/Xrandr.h wayland-client.h
                   xkbcommon/xkbcommon.h libdecor-0/libdecor.h GL/glx.h EGL/egl.h alsa/asoundlib.h pulse/pulseaudio.h
                   libudev.h dbus-1.0/dbus/dbus.h)
      if(EXISTS /usr/include/${header})
        string(APPEND inputs " ${header}")
      endif()
    endforeach()
  endif()
  string(SHA256 key "${inputs}")
  string(SUBSTRING ${key} 0 12 key)
  set(${result} ${key} PARENT_SCOPE)
endfunction()

# Runs CMake without the environment's compiler flags, and stops with its output if that fails.
function(_reprise_library_step name)
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=CFLAGS --unset=CXXFLAGS --unset=LDFLAGS --unset=DESTDIR
                          --unset=MAKEFLAGS "${CMAKE_COMMAND}" ${ARGN}
                  RESULT_VARIABLE failed OUTPUT_VARIABLE output ERROR_VARIABLE output)
  if(failed)
    message(NOTICE "${output}")
    message(FATAL_ERROR "the library ${name} did not build; its output is above")
  endif()
endfunction()

# `result` is the folder of the built library, which has include/, lib/, import.cmake and notice.txt.
function(_reprise_build_library name includes result)
  _reprise_read_entry(${name})
  _reprise_library_source(${name} source)
  _reprise_library_settings()
  _reprise_library_key(${name} ${identity} "${source}" "${includes}" key)
  string(TOLOWER "${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}-${CMAKE_CXX_COMPILER_ID}" platform)
  set(folder "${REPRISE_CACHE}/${platform}/${name}-${key}")
  set(${result} "${folder}" PARENT_SCOPE)
  if(EXISTS "${folder}/import.cmake")
    return()
  endif()
  set(work "${REPRISE_CACHE}/${platform}/partial/${name}")
  file(LOCK "${work}.lock" GUARD FUNCTION)
  if(EXISTS "${folder}/import.cmake")
    return()
  endif()

  message(NOTICE "Building ${name} ${library_VERSION} for ${platform}, once")
  file(REMOVE_RECURSE "${work}" "${folder}")
  file(WRITE "${work}/settings.cmake" "${settings}set(NEEDED_INCLUDES [==[${includes}]==] CACHE STRING \"\")\n")
  set(jobs "$ENV{CMAKE_BUILD_PARALLEL_LEVEL}")
  if(NOT jobs)
    cmake_host_system_information(RESULT jobs QUERY NUMBER_OF_LOGICAL_CORES)
  endif()
  _reprise_library_step(${name} -S "${CMAKE_CURRENT_FUNCTION_LIST_DIR}" -B "${work}/build" -G "${CMAKE_GENERATOR}"
                        -C "${work}/settings.cmake" -DCMAKE_BUILD_TYPE=Release -DNAME=${name}
                        "-DSOURCE=${source}" -DBUILD_SHARED_LIBS=${library_SHARED})
  _reprise_library_step(${name} --build "${work}/build" --config Release --parallel ${jobs})
  _reprise_library_step(${name} --install "${work}/build" --config Release --prefix "${work}/built")

  file(READ "${source}/origin.txt" origin)
  file(WRITE "${work}/built/notice.txt" "${name} ${library_VERSION} (${library_LICENCE}), built from ${origin}\n")
  foreach(notice IN LISTS library_NOTICES)
    file(READ "${source}/${notice}" text)
    file(APPEND "${work}/built/notice.txt" "\n${text}")
  endforeach()
  file(RENAME "${work}/built" "${folder}")
  file(REMOVE_RECURSE "${work}")
endfunction()
