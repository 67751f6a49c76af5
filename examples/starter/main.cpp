// A hero who collects coins: a first game, with a sound, quick saves and a test.
// The arrows or WASD walk. F5 saves, and F9 loads.
#include "game.hpp"

int main(int argc, char** argv) { return make_game().run(argc, argv); }
