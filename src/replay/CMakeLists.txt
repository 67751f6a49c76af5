reprise_module(replay USES sim LINKS ZLIB::ZLIB)
