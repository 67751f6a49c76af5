reprise_module(audio USES assets components sim
               LINKS reprise::lib::sndfile reprise::lib::ogg reprise::lib::vorbis reprise::lib::opus
                     reprise::lib::opusfile reprise::lib::flac reprise::lib::mpg123 reprise::lib::openmpt)
# Only `reprise pack` encodes. In an object file of its own, the encoder's tables stay out of games.
set_source_files_properties(desktop/transcode.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(EMSCRIPTEN)
  # A linker that so much as opens libopenmpt keeps its static constructors, and with them half of it.
  set_source_files_properties(decoders/tracker_decoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
