#include "caverns.hpp"

int main(int argc, char** argv) { return caverns::make_game().run(argc, argv); }
