#include "lantern.hpp"

int main(int argc, char** argv) { return lantern::make_game().run(argc, argv); }
