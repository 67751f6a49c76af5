#pragma once

#include "support/files.hpp"

#include <reprise/sim/simulation.hpp>

#include <gtest/gtest.h>

namespace reprise::test {

/// Two runs of one game. The relay is handed on through save files, and must stay equal to the one that never saves.
class Twins {
public:
    Twins(Rulebook rules, std::uint64_t seed)
        : rules_(std::move(rules)), unbroken_(rules_, {.seed = seed}), relay_(rules_, {.seed = seed}) {
        both([](Simulation& sim) { sim.start(); });
    }

    /// The relay's top scene, until the next `hand_on`.
    World& world() { return relay_.world(); }

    void both(const std::function<void(Simulation&)>& action) {
        action(unbroken_);
        action(relay_);
    }
    void step() {
        both([](Simulation& sim) { sim.step(); });
    }

    /// Saves the relay, and goes on in a simulation that has seen nothing but the file.
    void hand_on() {
        relay_.save(folder_ / "relay.save");
        relay_ = Simulation{rules_};
        EXPECT_EQ(relay_.load(folder_ / "relay.save"), std::vector<std::string>{});
        EXPECT_TRUE(equal());
    }
    bool equal() const { return relay_.hash() == unbroken_.hash(); }

private:
    TempDir folder_;
    Rulebook rules_;
    Simulation unbroken_, relay_;
};

/// How many seeds a property test tries: `usual`, or for a longer search what REPRISE_SEEDS says.
inline std::uint64_t seeds(std::uint64_t usual) {
    const char* asked = std::getenv("REPRISE_SEEDS");
    return asked ? std::stoull(asked) : usual;
}

} // namespace reprise::test
