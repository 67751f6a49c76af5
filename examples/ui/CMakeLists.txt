reprise_example(ui)
