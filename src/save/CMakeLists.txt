reprise_module(save USES world sprite physics level grid
               LINKS nlohmann_json::nlohmann_json ZLIB::ZLIB PkgConfig::libzstd)
target_compile_definitions(reprise_save PRIVATE REPRISE_VERSION="${PROJECT_VERSION}")
