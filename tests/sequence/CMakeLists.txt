reprise_tests(sequence PORTABLE USES sim sequence)
reprise_misuse_test(misuse/steps.cpp CAPTURING_STEP "captures nothing")
reprise_misuse_test(misuse/steps.cpp RUN_RETURNS_BOOL "only `until` takes a bool")
reprise_misuse_test(misuse/steps.cpp CONDITION_RETURNS_NOTHING "does not return what its step needs")
