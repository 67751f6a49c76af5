reprise_tests(level USES sim render platform LINKS reprise::lib::deflate reprise::lib::fmt NEEDS reprise)
