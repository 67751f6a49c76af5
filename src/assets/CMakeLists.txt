reprise_module(assets USES core os
               LINKS nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::minizip PkgConfig::libxxhash
                     lodepng::lodepng JPEG::JPEG GIF::GIF PkgConfig::libwebpdemux PkgConfig::libwebp
                     PkgConfig::libexif PkgConfig::libutf8proc)
