# Adds a test that plays an example with random input.
function(reprise_example_test name)
  add_test(NAME examples.${name}
           COMMAND ${name} --headless --monkey --ticks 600 --screenshot ${CMAKE_CURRENT_BINARY_DIR}/${name}.png)
endfunction()

# Declares an example that is a game, from the calling folder's sources and its `assets`, if it has any.
function(reprise_example name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/assets)
    set(assets ASSETS assets)
  endif()
  reprise_add_game(${name} SOURCES ${sources} ${assets})
  reprise_warnings(${name})
  reprise_example_test(${name})
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
if(EMSCRIPTEN)
  # The web build has no SDL.
  list(FILTER lists EXCLUDE REGEX "/sdl_events/CMakeLists.txt$")
endif()
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
  cmake_path(GET folder FILENAME name)
  get_directory_property(tests DIRECTORY ${folder} TESTS)
  if(NOT examples.${name} IN_LIST tests)
    message(FATAL_ERROR "no test runs ${folder}; use reprise_example, or add a test named examples.${name}")
  endif()
endforeach()
