headers(nlohmann single_include/nlohmann/*.hpp)
