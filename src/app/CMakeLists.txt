reprise_module(app USES sim replay level sprite render audio platform inspector LINKS reprise::lib::json)
