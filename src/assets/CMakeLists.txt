reprise_module(assets USES core
               LINKS nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::stb PkgConfig::minizip PkgConfig::libxxhash
                     Threads::Threads ZLIB::ZLIB)
