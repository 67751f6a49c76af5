#pragma once

#include "../replay/fight.hpp"

namespace reprise::bench {

/// What both sides of `web/tick` run. A run is long enough to hide the time that a message to the browser takes.
struct FightTicks : Fight {
    static constexpr int in_a_run = 200;

    void run() {
        for (int i = 0; i < in_a_run; ++i) sim_.step(next_input());
    }
};

} // namespace reprise::bench
