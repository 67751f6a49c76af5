reprise_module(app USES sim level sprite render audio platform LINKS nlohmann_json::nlohmann_json)
