// A knight, a sword and a graveyard that will not stay quiet.
#include "horde.hpp"

namespace horde {

rp::Game make_game() {
    rp::Game game{{.title = "Horde", .size = {384, 216}, .background = ink, .id = "Horde", .icon = assets::icon}};
    game.bind(attack, {rp::Control::space, rp::Control::j, rp::Control::mouse_left, rp::Control::pad_x});
    rp::add_quick_save(game);
    game.stored<HighScore>();
    game.state(rp::Theme{.panel = {.fill = ink, .border = rp::Color::rgb(0x4d4870)},
                         .move_sound = assets::sounds::swing,
                         .press_sound = assets::sounds::coin});

    game.first_scene<Menu>();
    game.flags<Flags>({{"zombies", "start straight in play with this many zombies, and a hero who cannot die"}});
    game.on([](rp::World& world, const rp::GameStarted&) {
        if (const auto crowd = world.get<Flags>().zombies) world.go_to(Play{.crowd = crowd});
    });

    rp::Rules& play = game.scene<Play>();
    add_graveyard(play);
    add_hero(play);
    add_sword(play);
    add_zombies(play);
    add_bloaters(play);
    add_waves(play);
    add_wounds(play);
    add_loot(play);
    add_score(play);
    add_gore(play);
    add_sounds(play);
    add_rumble(play);
    add_touch(play);
    add_hud(play);

    add_backdrop(game);
    add_menu(game);
    add_settings(game);
    add_help(game);
    add_pause(game);
    add_shop(game);
    add_game_over(game);
    add_cheats(game);
    return game;
}

} // namespace horde
