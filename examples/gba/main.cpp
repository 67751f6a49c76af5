// A ROM for the Game Boy Advance, built on the event queue.
// The D-pad moves the hero. If Select is held at power-on, the queue's benchmark runs first.

#include "hardware.hpp"
#include "measure.hpp"
#include "picture.hpp"

namespace gba {
namespace {

[[gnu::section(".bss.report")]] Report report;

unsigned held_keys() { return ~unsigned{*hardware::at(hardware::keys)}; }

Direction held_direction() {
    for (unsigned key = 0; key < 4; ++key) {
        if (held_keys() >> (hardware::first_direction_key + key) & 1) return static_cast<Direction>(key + 1);
    }
    return Direction::none;
}

void wait_for_vertical_blank() {
    while (*hardware::at(hardware::scan_line) >= 160) {
    }
    while (*hardware::at(hardware::scan_line) < 160) {
    }
}

[[noreturn]] void play() {
    Game game;
    keep_journal(game.events, report);
    load_picture();
    for (;;) {
        wait_for_vertical_blank();
        draw(game);
        game.tick(held_direction());
        *static_cast<volatile Word*>(&report.ticks) = Word(game.events.now());
    }
}

} // namespace
} // namespace gba

int main() {
    *gba::hardware::at(gba::hardware::wait_states) = 0x4317; // as a cartridge allows: 3 and 1, with prefetch
    gba::report = {};
    if (gba::held_keys() & gba::hardware::select_key) gba::report.costs = gba::measure();
    gba::play();
}
