reprise_module(assets USES core os
               LINKS pugixml::pugixml PkgConfig::minizip PkgConfig::libxxhash
                     lodepng::lodepng JPEG::JPEG GIF::GIF PkgConfig::libwebpdemux PkgConfig::libwebp
                     PkgConfig::libexif)
