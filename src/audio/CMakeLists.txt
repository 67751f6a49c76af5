reprise_module(audio USES assets components sim
               LINKS PkgConfig::sndfile PkgConfig::ogg PkgConfig::vorbis PkgConfig::opus PkgConfig::opusfile PkgConfig::flac
                     PkgConfig::libmpg123 PkgConfig::libopenmpt)
