// On a touch screen, the left thumb runs and the right one swings.
#include "horde.hpp"

namespace horde {

void add_touch(rp::Rules& play) {
    play.state(rp::TouchControls{
        .sticks = {{.center = {48, 168}, .radius = 26}},
        .buttons = {{.action = attack, .center = {340, 172}, .radius = 20, .icon = assets::icons::edge},
                    {.action = rp::actions::pause, .center = {368, 46}, .radius = 11, .label = "II"}}});
}

} // namespace horde
