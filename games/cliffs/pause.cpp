// `pause` freezes the island and lists the controls.
#include "cliffs.hpp"

namespace cliffs {
namespace {

void pause_on_key(rp::World& world) {
    if (world.input().pressed(rp::actions::pause)) world.push(Paused{});
}

} // namespace

void add_pause(rp::Game& game) {
    game.scene<Play>().system(pause_on_key);

    game.scene<Paused>().system([](rp::World& world) {
        if (world.input().pressed(rp::actions::pause) || world.input().pressed(rp::actions::confirm)) world.pop();
    });

    game.scene<Paused>().draw([](const rp::World&, rp::Canvas& canvas) {
        rp::TextStyle heading = caption;
        heading.size = 16;
        canvas.rect(canvas.visible(), ink.faded(0.6f));
        canvas.text("Paused", {160, 42}, heading);
        canvas.text("Arrows or WASD to walk\nStep off a cliff to leap\nZ to take back a step\nF5 to save, F9 to load",
                    {160, 72}, caption);
    });
}

} // namespace cliffs
