// The lighthouse goes dark on a stormy night, and the keeper's granddaughter finds out what made it shine.
#include "lantern.hpp"

namespace lantern {

rp::Game make_game() {
    rp::Game game{{.title = "Lantern",
                   .size = {1920, 1080},
                   .scaling = rp::Scaling::smooth,
                   .background = night,
                   .id = "Lantern",
                   .icon = assets::icon}};
    game.bind(skip, {rp::Control::tab, rp::Control::mouse_right, rp::Control::pad_y});
    rp::Theme theme = rp::Theme{.accent = amber, .press_sound = assets::sounds::click, .corner_radius = 3}.scaled(4);
    theme.text.size = 36;
    theme.panel = {.fill = night.faded(0.92f), .border = rp::Color::rgb(0x8a6a45)};
    game.state(theme).state(rp::DialogueStyle{.lines = 2, .portrait_height = 180}).state<Story>().stored<Profile>();
    game.first_scene<Title>();

    add_mina(game.scene<Shore>());
    add_shore(game.scene<Shore>());
    add_mina(game.scene<Room>());
    add_bag(game.scene<Room>());
    add_spots(game.scene<Room>());
    add_menus(game);
    return game;
}

} // namespace lantern
