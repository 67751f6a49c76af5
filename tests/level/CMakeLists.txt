reprise_tests(level USES level LINKS ZLIB::ZLIB PkgConfig::libzstd)
