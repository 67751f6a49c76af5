reprise_example(sound)
