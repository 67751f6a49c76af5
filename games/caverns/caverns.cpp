// A miner goes down through five rooms for the heart of the mountain, and can turn back time.
#include "caverns.hpp"

namespace caverns {

rp::Game make_game() {
    rp::Game game{{.title = "Caverns",
                   .size = {320, 180},
                   .background = rp::Color::rgb(0x1d2c55),
                   .id = "Caverns",
                   .icon = assets::icon}};
    game.bind(jump, {rp::Control::space, rp::Control::z, rp::Control::pad_a});
    game.bind(undo, {rp::Control::r, rp::Control::pad_x, rp::Control::left_trigger});
    game.first_scene<Title>().state<Journey>();

    rp::Rules& cave = game.scene<Cave>();
    cave.state(rp::Physics{.gravity = {0, 850}, .substeps = 2});
    add_rooms(cave);
    add_hero(cave);
    add_foes(cave);
    add_footing(cave);
    add_treasure(cave);
    add_scenery(cave);
    add_lighting(cave);
    add_sounds(cave);
    add_rumble(cave);
    add_touch(cave);

    add_braziers(game);
    add_notices(game);
    add_rewind(game);
    add_menus(game);
    add_migrations(game);
    return game;
}

} // namespace caverns
