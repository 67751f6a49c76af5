reprise_module(render USES text sprite sim LINKS reprise::lib::stb reprise::lib::sdl2)
