reprise_tests(save USES sim)
