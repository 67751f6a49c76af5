// `pause` freezes the fight under a small menu. So does leaving the window.
#include "horde.hpp"

namespace horde {
namespace {

void pause_on_key(rp::World& world, const Hero&) {
    if (world.input().pressed(rp::actions::pause)) world.push(Pause{});
}

void give_up(rp::World& world) {
    world.get<HighScore>().offer(world.get<Play>().score);
    world.reset_to(Menu{});
}

void show_pause(rp::World& world, rp::Ui& ui) {
    ui.panel({.width = 110}, [&] {
        ui.title("Paused");
        if (ui.button("Fight on")) world.pop();
        if (ui.button("Settings")) world.push(Settings{});
        if (ui.button("Give up")) give_up(world);
    });
}

} // namespace

void add_pause(rp::Game& game) {
    game.scene<Play>().each(pause_on_key);
    game.scene<Play>().on([](rp::World& world, const rp::WindowFocusLost&, const Hero&) { world.push(Pause{}); });
    game.scene<Pause>().draw(dim).ui(show_pause).system([](rp::World& world) {
        if (world.input().pressed(rp::actions::pause)) world.pop();
    });
}

} // namespace horde
