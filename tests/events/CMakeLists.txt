reprise_tests(events USES events LINKS Threads::Threads)
