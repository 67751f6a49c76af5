reprise_tests(physics USES sim)
