#include "horde.hpp"

int main(int argc, char** argv) { return horde::make_game().run(argc, argv); }
