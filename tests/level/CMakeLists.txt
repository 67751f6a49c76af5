reprise_tests(level USES sim replay render platform LINKS reprise::lib::deflate reprise::lib::fmt NEEDS reprise)
