reprise_example(sequences)
