// The browser's side of `web/tick`. The page calls `main` again and again: with "run" for more ticks of one fight, and
// with anything else for its checksum.
#include "../ticks.hpp"

#include <cinttypes>
#include <cstdio>
#include <string_view>

int main(int argc, char** argv) {
    static reprise::bench::FightTicks fight;
    if (argc > 1 && std::string_view{argv[1]} == "run") {
        fight.run();
    } else {
        std::printf("%" PRIu64 "\n", fight.checksum());
    }
}
