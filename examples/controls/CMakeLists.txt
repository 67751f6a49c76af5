reprise_example(controls)
