reprise_tests(platform USES platform LINKS PkgConfig::sdl2 NEEDS reprise)
