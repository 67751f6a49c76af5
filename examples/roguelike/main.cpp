#include "roguelike.hpp"

int main(int argc, char** argv) {
    rp::Game game{{.title = "Roguelike", .size = {400, 225}, .background = rp::Color::rgb(0x12101e)}};
    game.bind(inventory, {rp::Control::i, rp::Control::tab, rp::Control::pad_y});
    game.bind(rest, {rp::Control::space, rp::Control::period, rp::Control::pad_a});
    game.bind(undo, {rp::Control::z, rp::Control::backspace, rp::Control::pad_x});

    add_dungeon(game);
    add_sight(game);
    add_turns(game);
    add_inventory(game);
    add_undo(game);
    add_looks(game);
    return game.run<Dungeon>(argc, argv);
}
