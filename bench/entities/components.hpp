#pragma once

#include "../suite.hpp"

namespace reprise::bench::entities {

struct Position {
    float x = 0, y = 0;
};

struct Velocity {
    float x = 0, y = 0;
};

struct Health {
    std::uint32_t points = 0;
};

struct Burning {
    std::uint32_t ticks = 0;
};

struct Arena {};

void add_toggle(Suite& suite);

} // namespace reprise::bench::entities
