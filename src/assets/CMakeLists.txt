reprise_module(assets USES core LINKS nlohmann_json::nlohmann_json PkgConfig::stb PkgConfig::libxxhash Threads::Threads)
