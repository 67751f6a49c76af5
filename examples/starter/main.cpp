#include "game.hpp"

int main(int argc, char** argv) { return make_game().run(argc, argv); }
