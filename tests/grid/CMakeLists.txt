reprise_tests(grid USES sim NEEDS roguelike)
