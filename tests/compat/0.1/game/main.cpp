#include "garden.hpp"

int main(int argc, char** argv) { return garden::make_game().run<garden::Garden>(argc, argv); }
