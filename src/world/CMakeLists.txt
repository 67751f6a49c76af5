reprise_module(world USES core assets)
