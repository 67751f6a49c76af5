reprise_tests(level USES sim render platform LINKS ZLIB::ZLIB PkgConfig::libzstd fmt::fmt NEEDS reprise)
