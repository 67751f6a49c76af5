#pragma once

#include "support/files.hpp"

#include <reprise/sequence/steps.hpp>
#include <reprise/sim/simulation.hpp>

#include <gtest/gtest.h>

#include <string>

namespace reprise::test {

/// The scene of these tests.
struct Theatre {
    std::string log{};
    bool flag = false;
};

// Locals
struct Main {
    int number = 0;
    Entity other{};
};
struct Helper {
    int number = 0;
};

struct Ping {
    int number = 0;
};
struct Pong {};
struct Actor {
    int health = 3;
};

/// A step that writes a letter into the log.
template <char Letter>
void note(Theatre& theatre) {
    theatre.log += Letter;
}

inline bool flag_is_set(const Theatre& theatre) { return theatre.flag; }

/// A game whose sequence `Main` has these steps, and `Helper` those.
inline Rulebook rules_of(const Steps& main, const Steps& helper = {}) {
    Rulebook rules;
    rules.first_scene<Theatre>();
    rules.scene<Theatre>().sequence<Main>() = main;
    rules.scene<Theatre>().sequence<Helper>() = helper;
    return rules;
}

class Show {
public:
    explicit Show(const Rulebook& rules) : sim(rules) { sim.start(); }
    explicit Show(const Steps& main, const Steps& helper = {}) : Show(rules_of(main, helper)) {}

    World& world() { return sim.world(); }
    Theatre& theatre() { return world().get<Theatre>(); }
    /// Starts `Main`, and runs the tick of its first steps.
    Handle<Main> play(Main locals = {}) {
        const Handle<Main> instance = start_sequence(world(), locals);
        sim.step();
        return instance;
    }
    /// The log after so many more ticks.
    std::string after(int ticks) {
        sim.step(ticks);
        return theatre().log;
    }
    /// The log after this event.
    template <class Event>
    std::string hear(const Event& event, const Delivery& delivery = {}) {
        world().send(event, delivery);
        return after(1);
    }

    Simulation sim;
};

inline testing::AssertionResult mentions(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << text << "\" lacks \"" << part << '"';
}

} // namespace reprise::test
