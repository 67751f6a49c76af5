reprise_tests(fonts PORTABLE USES text)
