reprise_module(os USES core LINKS reprise::lib::xxhash $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
# Before version 20, libc++ has std::jthread only with this.
target_compile_definitions(reprise_os PRIVATE _LIBCPP_ENABLE_EXPERIMENTAL)
get_target_property(sources reprise_os SOURCES)
if(WIN32)
  list(FILTER sources EXCLUDE REGEX "^(posix|windows/startup)/")
elseif(EMSCRIPTEN)
  list(FILTER sources EXCLUDE REGEX "^(posix|windows)/")
  list(APPEND sources posix/files.cpp)
else()
  list(FILTER sources EXCLUDE REGEX "^windows/")
endif()
set_target_properties(reprise_os PROPERTIES SOURCES "${sources}")
if(NOT WIN32)
  return()
endif()

# Every program needs these and calls nothing in them, so a linker would not take them from a library.
enable_language(RC)
add_library(reprise_windows_startup OBJECT
            windows/startup/console.cpp windows/startup/utf8_paths.cpp windows/startup/manifest.rc)
set_source_files_properties(windows/startup/manifest.rc PROPERTIES
                            OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/windows/startup/program.manifest)
target_include_directories(reprise_windows_startup PRIVATE ${PROJECT_SOURCE_DIR}/src windows/startup)
target_compile_features(reprise_windows_startup PRIVATE cxx_std_20)
reprise_warnings(reprise_windows_startup)
add_dependencies(reprise_os reprise_windows_startup)
target_link_libraries(reprise_os INTERFACE $<TARGET_OBJECTS:reprise_windows_startup> ntdll)
# The stack is as large as on Linux, so that what recurses there does here.
target_link_options(reprise_os INTERFACE LINKER:--stack,8388608 LINKER:--wrap=mbrtowc -static-libstdc++)
