#pragma once

#include "horde.hpp"

#include <reprise/sim/simulation.hpp>

namespace reprise::bench {

/// horde with 500 zombies, and a hero who runs in circles and slays none.
class Fight {
public:
    explicit Fight(const Rulebook& rules = horde::make_game()) : sim_{rules, assets_, {.screen_size = {384, 216}}} {
        sim_.start(horde::Play{.crowd = 500});
        // Until the crowd has closed in, where it has the most contacts.
        for (int i = 0; i < 600; ++i) sim_.step(next_input());
    }

    std::uint64_t checksum() const {
        if (sim_.world().count<horde::Zombie>() != 500) throw Error("the crowd has shrunk");
        return sim_.hash();
    }

protected:
    const InputFrame& next_input() {
        constexpr Action ways[] = {actions::left, actions::up, actions::right, actions::down};
        const Tick tick = sim_.tick();
        frame_.clear();
        if (tick % 30 == 0) frame_.actions.push_back({ways[tick / 60 % 4], {tick % 60 == 0 ? 1.f : 0.f, 0}});
        return frame_;
    }

private:
    Assets assets_{HORDE_ASSETS};

protected:
    Simulation sim_;
    InputFrame frame_;
};

} // namespace reprise::bench
