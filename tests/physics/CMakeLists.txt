reprise_tests(physics USES sim LINKS reprise::lib::box2d)
