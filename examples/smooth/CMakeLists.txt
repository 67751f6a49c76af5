reprise_example(smooth)
