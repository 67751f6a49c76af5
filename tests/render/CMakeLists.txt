reprise_tests(render USES render platform LINKS PkgConfig::epoxy PkgConfig::sdl2)
