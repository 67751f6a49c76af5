reprise_module(level USES components LINKS ZLIB::ZLIB PkgConfig::libzstd)
