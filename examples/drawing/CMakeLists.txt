reprise_example(drawing)
