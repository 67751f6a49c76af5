# Writes a shipped game's licenses/ folder. Its README.txt has a line for each library.
set(licences "${FOLDER}/licenses")

# Copies the notice of a Debian package, and the licences to which it refers.
function(copy_debian_notice package)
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
      file(MAKE_DIRECTORY "${licences}/common")
      file(COPY_FILE "${file}" "${licences}/common/${name}.txt")
    endif()
  endforeach()
endfunction()

# The notices of the game, of Reprise, and of the libraries whose code is in the program itself.
function(start_notices)
  file(MAKE_DIRECTORY "${licences}")
  if(IS_DIRECTORY "${OWN_NOTICES}")
    file(COPY "${OWN_NOTICES}/" DESTINATION "${licences}")
  endif()
  file(COPY_FILE "${LICENSE}" "${licences}/reprise.txt")
  file(WRITE "${licences}/README.txt"
       "This game uses the software below. Each shared library is a file of its own, which you may replace.\n"
       "Licences that a notice names under /usr/share/common-licenses are in common/.\n\n"
       "Reprise: see reprise.txt\n"
       "Unicode Character Database: see unicode.txt\n")
  file(COPY_FILE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unicode.txt" "${licences}/unicode.txt")
  foreach(name folder IN ZIP_LISTS BUILT_NAMES BUILT_FOLDERS)
    file(COPY_FILE "${folder}/notice.txt" "${licences}/${name}.txt")
    file(STRINGS "${folder}/notice.txt" origin LIMIT_COUNT 1)
    file(APPEND "${licences}/README.txt" "${name}: see ${name}.txt; ${origin}\n")
  endforeach()
  foreach(package IN LISTS BUILT_IN_PACKAGES)
    copy_debian_notice(${package})
    file(APPEND "${licences}/README.txt" "${package}: see ${package}.txt\n")
  endforeach()
endfunction()

# The notices of what Emscripten puts in every program.
function(add_emscripten_notices)
  set(names emscripten musl libc++ libc++abi libunwind compiler-rt)
  set(notices LICENSE system/lib/libc/musl/COPYRIGHT system/lib/libcxx/LICENSE.TXT system/lib/libcxxabi/LICENSE.TXT
              system/lib/libunwind/LICENSE.TXT system/lib/compiler-rt/LICENSE.TXT)
  foreach(name notice IN ZIP_LISTS names notices)
    file(COPY_FILE "${EMSCRIPTEN_ROOT}/${notice}" "${licences}/${name}.txt")
    file(APPEND "${licences}/README.txt" "${name}: see ${name}.txt\n")
  endforeach()
endfunction()

# Copies a shared library to `place` in the game's folder, with its notice.
function(copy_library library place)
  file(REAL_PATH "${library}" file)
  file(COPY_FILE "${file}" "${FOLDER}/${place}")
  cmake_path(GET library FILENAME library_name)
  foreach(name folder IN ZIP_LISTS BUILT_NAMES BUILT_FOLDERS)
    if(EXISTS "${folder}/lib/${library_name}")
      file(APPEND "${licences}/README.txt" "${place}: see ${name}.txt; built from the source named above\n")
      return()
    endif()
  endforeach()

  # dpkg may know the file under /lib or under /usr/lib.
  string(REGEX REPLACE "^/usr" "*" pattern "${file}")
  execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
  if(NOT owner MATCHES "^[^:]+")
    copy_debian_notice("${library_name}")
    return()
  endif()
  set(package "${CMAKE_MATCH_0}")
  copy_debian_notice("${package}")
  execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package} \${source:Version}\n" "${package}"
                  OUTPUT_VARIABLE source)
  string(REGEX MATCH "^[^\n]*" source "${source}")
  file(APPEND "${licences}/README.txt" "${place}: see ${package}.txt; unchanged from the source package ${source}\n")
endfunction()
