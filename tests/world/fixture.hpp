#pragma once

#include "support/files.hpp"

#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace reprise::test::worlds {

using testing::ElementsAre;
using testing::HasSubstr;

struct Play {
    int level = 0;
};
struct Menu {};

struct Health {
    int points = 0;
};
struct Label {
    std::string text{};
};
struct Frozen {};

struct Ping {
    int number = 0;
};

/// Game-wide state in which rules note what they did.
struct Notes {
    std::vector<std::string> lines{};
};

inline void note(World& world, std::string line) { world.get<Notes>().lines.push_back(std::move(line)); }

/// Notes a ping as `NUMBER@TICK`.
inline void note_ping(World& world, const Ping& ping) {
    note(world, std::to_string(ping.number) + "@" + std::to_string(world.run_tick()));
}

inline std::vector<std::string> notes(const Simulation& sim) { return sim.world().get<Notes>().lines; }

/// A game with the scenes `Play` and `Menu`, and no rules yet.
inline Rulebook empty_game() {
    Rulebook game;
    game.state<Notes>();
    game.scene<Play>();
    game.scene<Menu>();
    game.first_scene<Play>();
    return game;
}

inline Simulation started(const Rulebook& game = empty_game()) {
    Simulation sim{game};
    sim.start();
    return sim;
}

} // namespace reprise::test::worlds
