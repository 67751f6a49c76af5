#pragma once

#include <cstdint>

namespace reprise::bench {

/// Random numbers that cost next to nothing, and are the same for every side.
struct Dice {
    std::uint32_t roll() {
        state = state * 6364136223846793005 + 1442695040888963407;
        return static_cast<std::uint32_t>(state >> 32);
    }

    std::uint32_t below(std::uint32_t limit) { return static_cast<std::uint32_t>(std::uint64_t{roll()} * limit >> 32); }

    std::uint64_t state = 1;
};

} // namespace reprise::bench
