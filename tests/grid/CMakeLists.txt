reprise_tests(grid USES sim)
