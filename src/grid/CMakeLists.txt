reprise_module(grid USES world components physics level)
