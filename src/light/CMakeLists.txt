reprise_module(light USES render level)
