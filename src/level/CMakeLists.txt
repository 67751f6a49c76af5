reprise_module(level USES world components physics LINKS ZLIB::ZLIB PkgConfig::libzstd)
