#pragma once

#include <reprise/assets/assets.hpp>
#include <reprise/assets/pixels.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/sim/simulation.hpp>

#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test {

struct MainScene {};

/// A running simulation of one scene, with no rules but the engine's unless `add_rules` gives it some.
struct TestWorld {
    explicit TestWorld(FunctionRef<void(Rulebook&)> add_rules = [](Rulebook&) {}) : sim(rulebook(add_rules), assets) {
        sim.start();
    }

    static Rulebook rulebook(FunctionRef<void(Rulebook&)> add_rules) {
        Rulebook book;
        book.first_scene<MainScene>().scene<MainScene>();
        add_rules(book);
        return book;
    }

    World& world() { return sim.world(); }

    Assets assets;
    Simulation sim;
};

MATCHER_P(is_near_point, wanted, "") {
    *result_listener << "is (" << arg.x << ", " << arg.y << ")";
    return distance(arg, wanted) < 0.01f;
}

} // namespace reprise::test
