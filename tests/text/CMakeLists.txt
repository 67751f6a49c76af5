reprise_tests(text USES text sim)
