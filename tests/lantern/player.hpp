#pragma once

#include "lantern.hpp"

#include "replay/playing.hpp"

#include <reprise/sim/simulation.hpp>

namespace reprise::test::replaying {

using namespace lantern;

inline const Assets& lantern_assets() {
    static const Assets assets{source_dir() / "games/lantern/assets"};
    return assets;
}

/// Plays with the mouse, and finds each widget by its English text.
struct Player {
    World& world() { return sim.world(); }
    const Story& story() { return world().get<const Story>(); }

    void point_at(std::string_view widget) {
        const auto area = widget_area(world(), widget);
        if (!area) throw Error("nothing on the screen is called " + std::string(widget));
        sim.next_input().pointer = area->center();
    }

    void tap(Action action) {
        sim.tap(action);
        sim.step(3);
    }

    void click(std::string_view widget) {
        point_at(widget);
        tap(actions::click);
    }

    void drag(std::string_view item, std::string_view target) {
        point_at(item);
        sim.press(actions::click);
        sim.step(2);
        point_at(target);
        sim.step(2);
        sim.release(actions::click);
        sim.step(3);
    }

    /// Clicks through all that follows, and picks `answer` if it is offered.
    void listen(std::string_view answer = "no answer") {
        for (int turn = 0; is_busy(world()); ++turn) {
            if (turn == 1000) throw Error("the story stands still at: " + std::string(focused_widget(world())));
            if (widget_area(world(), answer)) {
                click(answer);
            } else {
                sim.next_input().pointer = Vec2{5, 540};
                tap(actions::click);
            }
        }
        sim.step();
    }

    void visit(std::string_view spot, std::string_view answer = "no answer") {
        click(spot);
        listen(answer);
    }

    void use(std::string_view item, std::string_view spot, std::string_view answer = "no answer") {
        drag(item, spot);
        listen(answer);
    }

    void begin() {
        sim.start();
        sim.step();
        click("New story");
    }

    void enter_kitchen() {
        begin();
        tap(skip);
        listen("How do I light the lamp?");
    }

    Simulation sim{make_game(), lantern_assets(), {.screen_size = {1920, 1080}}};
};

} // namespace reprise::test::replaying
