reprise_example(saves)
