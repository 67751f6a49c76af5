reprise_module(sim USES world components sprite physics level ui grid save)
