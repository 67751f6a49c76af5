reprise_tests(sprite USES sim)
