reprise_tests(os USES os)
