reprise_example(roguelike)
