#pragma once

#include "app/helpers.hpp"

#include <reprise/app/controller.hpp>
#include <reprise/sim/simulation.hpp>

namespace reprise::test::app {

/// A game played through a controller, with no window.
struct Played {
    explicit Played(int players = 1) : Played(make_game(players)) {}
    explicit Played(Game played) : game(std::move(played)) { sim.start(); }

    /// Queues events, and runs one tick.
    void tick(std::initializer_list<DeviceEvent> events = {}) {
        for (const DeviceEvent& event : events) controller.take(event);
        controller.fill(sim.next_input(), sim.world());
        sim.step();
    }
    Input input(int player = 0) { return sim.world().input(player); }

    Game game;
    Simulation sim{game, {.screen_size = game.options().size}};
    Controller controller{game};
};

inline DeviceEvent plug(int pad) { return {.kind = DeviceEvent::Kind::pad_joined, .pad = pad}; }
inline DeviceEvent unplug(int pad) { return {.kind = DeviceEvent::Kind::pad_left, .pad = pad}; }
inline DeviceEvent tilt(Control control, float level) { return {.control = control, .level = level}; }

} // namespace reprise::test::app
