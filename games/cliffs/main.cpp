#include "cliffs.hpp"

int main(int argc, char** argv) { return cliffs::make_game().run(argc, argv); }
