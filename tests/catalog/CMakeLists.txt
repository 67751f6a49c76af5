reprise_tests(catalog USES app NEEDS reprise language_probe)
