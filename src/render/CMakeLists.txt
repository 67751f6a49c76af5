reprise_module(render USES text sprite sim LINKS PkgConfig::epoxy PkgConfig::stb)
