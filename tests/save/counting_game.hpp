#pragma once

#include "support/files.hpp"

#include <reprise/save/saving.hpp>
#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

namespace reprise::test::saving {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Counting {
    int ticks = 0;
    int bells = 0;
    int roll = 0;
    Ticket alarm{};
};
struct Best {
    int ticks = 0;
};
struct Bell {};
struct Marble {
    int size = 0;
};

/// Counts its ticks, drops a marble on every tenth, and rings a bell on the 30th.
inline Rulebook counting_game() {
    Rulebook rules;
    rules.kept<Best>().first_scene<Counting>();
    rules.scene<Counting>()
        .on_enter([](World& world) { world.get<Counting>().alarm = world.send(Bell{}, {.after = 30}); })
        .on([](World& world, const Bell&) { ++world.get<Counting>().bells; }, {.name = "bell"})
        .system([](World& world) {
            Counting& counting = world.get<Counting>();
            world.get<Best>().ticks = std::max(world.get<Best>().ticks, ++counting.ticks);
            counting.roll = world.random("dice").between(1, 1'000'000);
            if (counting.ticks % 10 == 0) world.spawn(Marble{counting.ticks});
        });
    return rules;
}

/// Sends a request, and runs the tick at whose end it is carried out.
template <class Request>
void request(Simulation& sim, Request request) {
    sim.world().send(std::move(request));
    sim.step();
}

} // namespace reprise::test::saving
