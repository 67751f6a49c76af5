reprise_module(components USES assets world)
