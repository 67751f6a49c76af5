reprise_tests(debugging USES core NEEDS reprise sample_game cliffs)
