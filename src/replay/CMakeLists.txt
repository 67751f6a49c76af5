reprise_module(replay USES sim)
