reprise_tests(platform USES platform LINKS reprise::lib::sdl2 NEEDS reprise)
