reprise_tests(caverns LINKS caverns_rules NEEDS caverns)
