#pragma once

#include <reprise/app/controller.hpp>
#include <reprise/components/touch_controls.hpp>
#include <reprise/sim/script.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/ui/ui.hpp>

#include <algorithm>

namespace reprise::test {

/// A game that is played with fingers alone, through a `Controller` as in a window.
class TouchScreen {
public:
    TouchScreen(const Game& game, const Assets& assets)
        : sim(game, assets, {.screen_size = game.options().size}), controller_(game) {
        sim.start();
    }

    World& world() { return sim.world(); }

    void step(int ticks = 1) {
        for (int tick = 0; tick < ticks; ++tick) {
            controller_.fill(sim.next_input(), sim.world());
            sim.step();
        }
    }
    /// Puts a finger down, or moves it.
    void touch(int finger, Vec2 position) { take(finger, position, 1); }
    void lift(int finger) { take(finger, places_.at(finger), 0); }

    void tap(Vec2 position) {
        touch(spare_finger, position);
        lift(spare_finger);
        step(3);
    }
    void tap(std::string_view widget) { tap(widget_area(world(), widget).value().center()); }
    void tap(Action action) { tap(button_for(action)); }

    /// Where the action's on-screen button is.
    Vec2 button_for(Action action) {
        const std::vector<TouchButton>& buttons = world().get<const TouchControls>().buttons;
        return buttons.at(std::ranges::find(buttons, action, &TouchButton::action) - buttons.begin()).center;
    }

    /// Goes on with a script's presses until its tick `until`, each by a finger on the action's button.
    void play(const Script& script, Tick until) {
        while (sim.tick() < until) {
            const auto frame = script.frames.find(sim.tick());
            if (frame != script.frames.end()) {
                for (const ActionChange& change : frame->second.actions) follow(change);
            }
            step();
        }
    }

    Simulation sim;

private:
    static constexpr int spare_finger = max_fingers - 1;

    void take(int finger, Vec2 position, float level) {
        places_.at(finger) = position;
        controller_.take({.kind = DeviceEvent::Kind::pointer, .level = level, .position = position, .finger = finger});
    }

    void follow(const ActionChange& change) {
        if (std::ranges::count(fingers_, change.action) == 0) fingers_.push_back(change.action);
        const auto finger = static_cast<int>(std::ranges::find(fingers_, change.action) - fingers_.begin());
        change.value.x > 0 ? touch(finger, button_for(change.action)) : lift(finger);
    }

    Controller controller_;
    std::array<Vec2, max_fingers> places_{};
    std::vector<Action> fingers_; ///< the action that each finger plays
};

} // namespace reprise::test
