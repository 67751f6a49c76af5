# WebAssembly, by Emscripten. Its programs run in a browser, and headless under Node.js.
include("${CMAKE_CURRENT_LIST_DIR}/../ship/Emscripten.cmake")
if(NOT EMSCRIPTEN_ROOT_PATH)
  _reprise_find_emscripten(root)
  if(NOT root)
    message(FATAL_ERROR "${reprise_emscripten_advice}")
  endif()
  set(EMSCRIPTEN_ROOT_PATH "${root}" CACHE PATH "The folder with emcc.py")
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES EMSCRIPTEN_ROOT_PATH)
# Emscripten would call itself an x86.
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
include("${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake")
set(CMAKE_CROSSCOMPILING_EMULATOR "${CMAKE_CURRENT_LIST_DIR}/../ship/web/node.mjs")
# Before version 22, Node.js needs this to take the programs for modules.
file(WRITE "${CMAKE_BINARY_DIR}/package.json" "{\"type\": \"module\"}\n")
# C needs it too, for longjmp.
set(CMAKE_C_FLAGS_INIT -fwasm-exceptions)
set(CMAKE_CXX_FLAGS_INIT -fwasm-exceptions)
