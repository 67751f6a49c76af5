reprise_tests(audio USES audio LINKS PkgConfig::sndfile)
