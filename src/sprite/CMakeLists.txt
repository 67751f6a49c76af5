reprise_module(sprite USES components canvas)
