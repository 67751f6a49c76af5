reprise_tests(level USES sim render platform LINKS reprise::lib::zstd reprise::lib::fmt NEEDS reprise)
