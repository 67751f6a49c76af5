reprise_module(level USES world components physics)
