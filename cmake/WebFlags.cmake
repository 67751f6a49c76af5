# How the engine is compiled for the web, and how its programs are linked. `./run bench web` measures the result.

# A player downloads every module, so only those that work in each tick or frame keep their functions inlined.
function(reprise_web_compile_flags module)
  set(level -Oz)
  if(module MATCHES "^(core|world|components|canvas|sprite|physics|grid|render|light|audio)$")
    set(level -Os)
  endif()
  target_compile_options(reprise_${module} PRIVATE $<$<NOT:$<CONFIG:Debug>>:${level}>)
endfunction()

# Gives the flags to every program that links `library`.
function(reprise_web_link_flags library)
  # A program is a JavaScript module whose one function starts it. The stack is as large as on Linux.
  target_link_options(${library} INTERFACE -sMODULARIZE -sEXPORT_ES6 -sINVOKE_RUN=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
                      -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sFORCE_FILESYSTEM
                      -sEXPORTED_RUNTIME_METHODS=callMain,FS,ENV)

  # A developer's program links quickly, keeps its functions' names, and also runs under Node.js.
  set(for_developers -O1 --profiling-funcs -sENVIRONMENT=web,node -lnodefs.js)

  # What counts for a player is the size after gzip, which finds repeats only within 32 kB. So functions are sorted by
  # name, which puts a template's instances side by side; the names are stripped after the link. Emscripten's
  # own -Os would sort them again, by use. Inlining a large function into its only caller spoils repeats too.
  # The version check warns of conda-forge's Binaryen 121, which works.
  set(passes --shrink-level=1 --one-caller-inline-max-function-size=20 --reorder-functions-by-name)
  list(JOIN passes "," passes)
  set(for_players -O2 --profiling-funcs -sBINARYEN_EXTRA_PASSES=${passes} -sENVIRONMENT=web -sTEXTDECODER=2
                  -Wno-version-check)

  # Not as link options, since a player's program copies those of the developer's.
  set(player "$<BOOL:$<TARGET_PROPERTY:REPRISE_NO_INSPECTOR>>")
  list(JOIN for_developers " " for_developers)
  list(JOIN for_players " " for_players)
  target_link_libraries(${library} INTERFACE "$<${player}:${for_players}>" "$<$<NOT:${player}>:${for_developers}>")
endfunction()
