reprise_module(sprite USES components)
