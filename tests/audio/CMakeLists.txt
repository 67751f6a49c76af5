reprise_tests(audio USES audio sequence LINKS reprise::lib::sndfile)
