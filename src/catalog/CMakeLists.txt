reprise_module(catalog USES assets components)
