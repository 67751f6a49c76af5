# Each folder holds the rows named FOLDER/*, as the program bench_FOLDER. Only `./run bench` builds them.
set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL ON)
# In a batch, one side's code would use up the other's allowance of inlining.
set(CMAKE_UNITY_BUILD OFF)

# Makes `library` the peer `name`, if it was found.
function(reprise_bench_peer name library)
  add_library(bench_peer_${name} INTERFACE)
  if(TARGET ${library})
    string(TOUPPER ${name} upper)
    target_link_libraries(bench_peer_${name} INTERFACE ${library})
    target_compile_definitions(bench_peer_${name} INTERFACE REPRISE_BENCH_${upper})
  endif()
endfunction()

find_package(EnTT 3.13 CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/build/peers)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(sigc QUIET IMPORTED_TARGET sigc++-3.0)
  pkg_check_modules(sfml QUIET IMPORTED_TARGET sfml-graphics)
endif()
reprise_bench_peer(entt EnTT::EnTT)
reprise_bench_peer(sigc PkgConfig::sigc)
reprise_bench_peer(sfml PkgConfig::sfml)

add_library(bench_suite STATIC main.cpp suite.cpp)
target_link_libraries(bench_suite PUBLIC reprise::lib::fmt)
target_compile_features(bench_suite PUBLIC cxx_std_20)
reprise_warnings(bench_suite)

# Declares the program bench_NAME from the sources of the calling folder.
# PEERS names libraries that may be missing: each that is found defines REPRISE_BENCH_<PEER>.
function(reprise_bench name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS;PEERS")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM arg_PEERS PREPEND bench_peer_)
  add_executable(bench_${name} ${sources})
  target_include_directories(bench_${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(bench_${name} PRIVATE bench_suite ${arg_LINKS} ${arg_PEERS})
  # Otherwise a change to one side moves the other's code across cache lines, and its time with it.
  target_compile_options(bench_${name} PRIVATE -falign-functions=64)
  reprise_warnings(bench_${name})
endfunction()

reprise_add_folders(bench/*)
