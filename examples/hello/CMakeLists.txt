reprise_example(hello)
