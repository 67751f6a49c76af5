reprise_module(sim USES world level)
