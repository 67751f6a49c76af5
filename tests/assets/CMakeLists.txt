reprise_tests(assets USES assets)
reprise_add_assets(test_assets sample)
