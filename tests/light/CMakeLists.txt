reprise_tests(light USES light platform LINKS reprise::lib::sdl2)
