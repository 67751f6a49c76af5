#include "roguelike.hpp"

int main(int argc, char** argv) {
    rp::Game game{{.title = "Roguelike", .size = {400, 225}, .background = rp::Color::rgb(0x12101e)}};
    game.bind(inventory, {rp::Control::i, rp::Control::tab, rp::Control::pad_y});
    game.bind(rest, {rp::Control::space, rp::Control::period, rp::Control::pad_a});
    game.bind(undo, {rp::Control::z, rp::Control::backspace, rp::Control::pad_x});
    game.scene<Dungeon>().state(
        rp::TouchControls{.buttons = {
                              {.action = rp::actions::left, .center = {20, 165}, .label = "◀"},
                              {.action = rp::actions::right, .center = {68, 165}, .label = "▶"},
                              {.action = rp::actions::up, .center = {44, 141}, .label = "▲"},
                              {.action = rp::actions::down, .center = {44, 189}, .label = "▼"},
                              {.action = inventory, .center = {376, 109}, .radius = 17, .label = "Pack"},
                              {.action = rest, .center = {376, 149}, .radius = 17, .label = "Wait"},
                              {.action = undo, .center = {376, 189}, .radius = 17, .label = "Undo"},
                          }});

    add_dungeon(game);
    add_sight(game);
    add_turns(game);
    add_inventory(game);
    add_undo(game);
    add_looks(game);
    return game.run<Dungeon>(argc, argv);
}
