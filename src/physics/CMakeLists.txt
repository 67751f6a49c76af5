reprise_module(physics USES world components canvas LINKS reprise::lib::box2d)
