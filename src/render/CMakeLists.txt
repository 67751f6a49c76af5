reprise_module(render USES text sprite sim LINKS reprise::lib::stb reprise::lib::sdl2)

if(EMSCRIPTEN)
  # The engine looks up no function by name, asks for no extension through OpenGL, and reads only WebGL's own errors.
  target_link_options(reprise_render INTERFACE -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_TRACK_ERRORS=0 -sGL_POOL_TEMP_BUFFERS=0
                      -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
                      -sGL_EXTENSIONS_IN_PREFIXED_FORMAT=0 -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)
endif()
