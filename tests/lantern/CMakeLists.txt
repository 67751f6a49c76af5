reprise_tests(lantern LINKS lantern_rules NEEDS lantern reprise)
