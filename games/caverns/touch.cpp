// On a touch screen, the left thumb runs and the right one jumps.
#include "caverns.hpp"

namespace caverns {

void add_touch(rp::Rules& cave) {
    cave.state(rp::TouchControls{.buttons = {
                                     {.action = rp::actions::left, .center = {20, 160}, .radius = 15, .label = "◀"},
                                     {.action = rp::actions::right, .center = {54, 160}, .radius = 15, .label = "▶"},
                                     {.action = rp::actions::down, .center = {86, 165}, .radius = 10, .label = "▼"},
                                     {.action = jump, .center = {297, 157}, .radius = 18, .label = "▲"},
                                     {.action = undo, .center = {258, 163}, .radius = 12, .label = "◀◀"},
                                     {.action = rp::actions::pause, .center = {306, 14}, .radius = 10, .label = "II"},
                                 }});
}

} // namespace caverns
