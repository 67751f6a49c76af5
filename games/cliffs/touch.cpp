// On a touch screen, four buttons walk. A tap confirms, as a click does.
#include "cliffs.hpp"

namespace cliffs {

void add_touch(rp::Game& game) {
    game.bind(rp::actions::confirm, {rp::Control::mouse_left});
    game.scene<Play>().state(
        rp::TouchControls{.buttons = {
                              {.action = rp::actions::left, .center = {15, 144}, .radius = 12, .label = "◀"},
                              {.action = rp::actions::right, .center = {55, 144}, .radius = 12, .label = "▶"},
                              {.action = rp::actions::up, .center = {35, 124}, .radius = 12, .label = "▲"},
                              {.action = rp::actions::down, .center = {35, 164}, .radius = 12, .label = "▼"},
                              {.action = undo, .center = {296, 156}, .radius = 16, .label = "Undo"},
                              {.action = rp::actions::pause, .center = {306, 14}, .radius = 10, .label = "II"},
                          }});
}

} // namespace cliffs
