reprise_tests(audio USES audio LINKS reprise::lib::sndfile)
