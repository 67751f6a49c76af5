reprise_module(physics USES world components LINKS box2d::box2d)
