reprise_module(audio USES assets LINKS PkgConfig::sndfile PkgConfig::libopenmpt)
