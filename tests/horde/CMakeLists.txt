reprise_tests(horde LINKS horde_rules NEEDS horde)
