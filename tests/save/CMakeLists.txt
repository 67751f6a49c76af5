reprise_tests(save PORTABLE USES sim LINKS reprise::lib::json)
