reprise_module(components USES world)
