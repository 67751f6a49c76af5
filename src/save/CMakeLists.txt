reprise_module(save USES world LINKS ZLIB::ZLIB PkgConfig::libzstd)
target_compile_definitions(reprise_save PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
