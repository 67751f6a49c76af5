reprise_tests(ui USES sim ui render platform)
reprise_misuse_test(misuse/screen.cpp CAPTURING_SCREEN "a screen takes")
