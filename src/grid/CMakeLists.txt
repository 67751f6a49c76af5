reprise_module(grid USES world components level)
