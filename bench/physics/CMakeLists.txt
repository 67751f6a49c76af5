reprise_bench(physics LINKS reprise::sim box2d::box2d)
