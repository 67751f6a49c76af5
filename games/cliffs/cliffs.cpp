// Five stars have fallen on an island. Climb its stairs and leap from its cliffs to gather them.
#include "cliffs.hpp"

namespace cliffs {

rp::Game make_game() {
    rp::Game game{{.title = "Cliffs", .size = {320, 180}, .background = ink, .id = "Cliffs", .icon = assets::icon}};
    game.bind(undo, {rp::Control::z, rp::Control::backspace, rp::Control::pad_x});
    rp::add_quick_save(game);

    game.first_scene<Title>();
    game.flags<Flags>({{"map", "start straight in play on this Tiled map"}});
    game.on([](rp::World& world, const rp::GameStarted&) {
        if (const rp::Map map = world.get<Flags>().map) world.go_to(Play{.map = map});
    });

    rp::Rules& play = game.scene<Play>();
    add_island(play);
    add_terrain(play);
    add_falling(play);
    add_gait(play);
    add_stars(play);
    add_signs(play);
    add_undo(play);
    add_sounds(play);
    add_rumble(play);

    add_title(game);
    add_pause(game);
    add_ending(game);
    add_touch(game);
    return game;
}

} // namespace cliffs
