reprise_module(physics USES world components canvas LINKS box2d::box2d)
