headers(CLI include/CLI/*.hpp)
