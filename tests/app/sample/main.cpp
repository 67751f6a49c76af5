#include "sample.hpp"

int main(int argc, char** argv) { return reprise::test::sample::make_game().run(argc, argv); }
