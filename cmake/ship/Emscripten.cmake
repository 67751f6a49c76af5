# Finds or installs the compiler for the web.
include("${CMAKE_CURRENT_LIST_DIR}/../libraries/Cache.cmake")
set(reprise_emscripten_version 4.0.9)
set(reprise_emscripten_prefix "${REPRISE_CACHE}/emscripten-${reprise_emscripten_version}")
string(CONCAT reprise_emscripten_advice
       "Shipping for web needs Emscripten ${reprise_emscripten_version}. Do one of these, and ship again:\n"
       "  put micromamba, mamba or conda in PATH, and Reprise installs it from conda-forge\n"
       "  in Emscripten's SDK: ./emsdk install ${reprise_emscripten_version} && "
       "./emsdk activate ${reprise_emscripten_version} && . ./emsdk_env.sh\n")

# `result` is the folder with emcc.py: the one that Reprise installed, or else one in PATH that is new enough. Or empty.
function(_reprise_find_emscripten result)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS "${reprise_emscripten_prefix}/ready")
    set(${result} "${reprise_emscripten_prefix}/lib/emscripten-${reprise_emscripten_version}" PARENT_SCOPE)
    return()
  endif()
  find_program(emcc emcc NO_CACHE NO_CMAKE_FIND_ROOT_PATH)
  if(NOT emcc)
    return()
  endif()
  file(REAL_PATH "${emcc}" emcc)
  cmake_path(GET emcc PARENT_PATH root)
  if(EXISTS "${root}/emscripten-version.txt")
    file(READ "${root}/emscripten-version.txt" version)
    string(REGEX MATCH "[0-9.]+" version "${version}")
    if(version VERSION_GREATER_EQUAL reprise_emscripten_version)
      set(${result} "${root}" PARENT_SCOPE)
    endif()
  endif()
endfunction()

# Installs it from conda-forge into the cache, unless there is one. Nothing of it gets into PATH.
function(_reprise_install_emscripten)
  set(prefix "${reprise_emscripten_prefix}")
  file(LOCK "${prefix}.lock" GUARD FUNCTION)
  _reprise_find_emscripten(root)
  if(root)
    return()
  endif()
  find_program(conda NAMES micromamba mamba conda NO_CACHE)
  if(NOT conda)
    message(FATAL_ERROR "${reprise_emscripten_advice}")
  endif()
  message(NOTICE "Installing Emscripten ${reprise_emscripten_version} in ${prefix}, once")
  file(REMOVE_RECURSE "${prefix}")
  set(create "${conda}" create --yes --quiet --override-channels --channel conda-forge --prefix)
  execute_process(COMMAND ${create} "${prefix}" emscripten=${reprise_emscripten_version} COMMAND_ERROR_IS_FATAL ANY)
  # The package depends on Binaryen 117, with which an optimised link fails.
  execute_process(COMMAND ${create} "${prefix}/binaryen" binaryen=121 COMMAND_ERROR_IS_FATAL ANY)
  file(WRITE "${prefix}/lib/emscripten-${reprise_emscripten_version}/.emscripten"
       "import os\nprefix = os.path.abspath(os.path.join(__file__, '../../..'))\n"
       "LLVM_ROOT = prefix + '/bin'\nBINARYEN_ROOT = prefix + '/binaryen'\nNODE_JS = prefix + '/bin/node'\n")
  file(TOUCH "${prefix}/ready")
endfunction()
