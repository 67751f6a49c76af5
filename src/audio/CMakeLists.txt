reprise_module(audio USES assets components sim LINKS PkgConfig::sndfile PkgConfig::libopenmpt)
