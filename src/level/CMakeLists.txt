reprise_module(level USES world components LINKS ZLIB::ZLIB PkgConfig::libzstd)
