reprise_module(render USES text LINKS PkgConfig::epoxy PkgConfig::stb)
