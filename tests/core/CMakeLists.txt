reprise_tests(core USES core)
