reprise_tests(save USES sim LINKS nlohmann_json::nlohmann_json)
