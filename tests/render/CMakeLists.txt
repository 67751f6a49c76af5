reprise_tests(render USES render platform LINKS reprise::lib::sdl2)
