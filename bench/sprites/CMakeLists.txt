reprise_bench(sprites LINKS reprise::engine PkgConfig::sdl2 PkgConfig::epoxy PEERS sfml)
