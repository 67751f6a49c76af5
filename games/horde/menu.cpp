// The first screen.
#include "horde.hpp"

namespace horde {
namespace {

void show_menu(rp::World& world, rp::Ui& ui) {
    ui.column({.anchor = rp::Anchor::left, .offset = {6, 0}, .align = rp::Align::center}, [&] {
        ui.picture(assets::logo);
        ui.label({"High score ", world.get<const HighScore>().points}, {.color = gold});
        ui.space(8);
        ui.column({.width = 84}, [&] {
            if (ui.button("Fight")) world.go_to(Play{});
            if (ui.button("Settings")) world.push(Settings{}, {.drawn = false});
            if (ui.button("Help")) world.push(Help{}, {.drawn = false});
            ui.button("Quit", rp::QuitRequested{});
        });
    });
}

} // namespace

void add_menu(rp::Game& game) {
    game.scene<Menu>().ui(show_menu).on_enter(
        [](rp::World& world) { world.send(rp::PlayMusic{.music = assets::music::vigil, .fade_seconds = 1}); });
}

} // namespace horde
