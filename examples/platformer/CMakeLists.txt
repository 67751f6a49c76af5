reprise_example(platformer)
