reprise_example(physics)
