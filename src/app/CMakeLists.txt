reprise_module(app USES sim replay level sprite render light audio platform inspector LINKS reprise::lib::json)
