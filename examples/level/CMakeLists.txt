reprise_example(level)
