reprise_bench(physics LINKS reprise::sim reprise::lib::box2d)
