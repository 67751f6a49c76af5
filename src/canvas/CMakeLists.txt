reprise_module(canvas USES assets components)
