#pragma once

#include "signals.hpp"

#include <reprise/audio/soundtrack.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise::test::soundtrack {

struct Field {};
struct Pause {};

inline Rulebook two_scenes() {
    Rulebook rules;
    rules.scene<Field>();
    rules.scene<Pause>();
    rules.first_scene<Field>();
    return rules;
}

/// A simulation and its sound.
struct Playing {
    explicit Playing(const Assets& assets, SimulationOptions options = {})
        : sim(two_scenes(), assets, std::move(options)) {
        sim.start();
    }

    Stereo run(int ticks) {
        Stereo heard;
        for (int tick = 0; tick < ticks; ++tick) {
            sim.step();
            heard.append(sound.mix_tick());
        }
        return heard;
    }

    /// The level on the left once a change has settled.
    float level() { return run(2).left.back(); }

    Simulation sim;
    Soundtrack sound{sim};
};

} // namespace reprise::test::soundtrack
