reprise_tests(sim USES sim)
