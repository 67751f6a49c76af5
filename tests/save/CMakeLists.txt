reprise_tests(save USES sim LINKS reprise::lib::json)
