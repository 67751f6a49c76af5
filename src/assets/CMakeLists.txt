reprise_module(assets USES core os
               LINKS reprise::lib::pugixml reprise::lib::xxhash reprise::lib::deflate reprise::lib::zstd
                     reprise::lib::lodepng reprise::lib::jpeg reprise::lib::gif reprise::lib::webp reprise::lib::exif)
