reprise_module(sequence USES world components canvas text ui)
