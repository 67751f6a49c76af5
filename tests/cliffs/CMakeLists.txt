reprise_tests(cliffs LINKS cliffs_rules NEEDS cliffs)
