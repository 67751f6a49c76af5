reprise_module(audio USES assets components sim
               LINKS reprise::lib::sndfile reprise::lib::ogg reprise::lib::vorbis reprise::lib::opus
                     reprise::lib::opusfile reprise::lib::flac reprise::lib::mpg123 reprise::lib::openmpt)
