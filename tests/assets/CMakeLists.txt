reprise_tests(assets USES assets LINKS PkgConfig::stb)
reprise_add_assets(test_assets sample)
