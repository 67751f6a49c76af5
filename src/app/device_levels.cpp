#include "app/device_levels.hpp"

#include <algorithm>

namespace reprise {

void DeviceLevels::join(int pad, InputFrame& frame) {
    if (player_of(pad) >= 0) return;
    int chosen = 0;
    for (int player = 1; player < players_; ++player) {
        if (pad_count(player) < pad_count(chosen)) chosen = player;
    }
    if (pad_count(chosen) == 0) frame.devices.push_back({chosen, true});
    pads_.push_back({pad, chosen});
}

void DeviceLevels::leave(int pad, InputFrame& frame) {
    const int player = player_of(pad);
    if (player < 0) return;
    std::erase_if(pads_, [&](const Pad& known) { return known.id == pad; });
    if (pad_count(player) == 0) frame.devices.push_back({player, false});
}

int DeviceLevels::player_of(int pad) const {
    const auto found = std::ranges::find(pads_, pad, &Pad::id);
    return found == pads_.end() ? -1 : found->player;
}

int DeviceLevels::pad_count(int player) const {
    return static_cast<int>(std::ranges::count(pads_, player, &Pad::player));
}

DeviceLevels::ControlState* DeviceLevels::find(Control control, int pad) {
    const auto index = static_cast<int>(control);
    if (index >= detail::control_count) return nullptr;
    if (!on_gamepad(control)) return &keyboard_[index];
    const auto found = std::ranges::find(pads_, pad, &Pad::id);
    return found == pads_.end() ? nullptr : &found->states[index];
}

float DeviceLevels::level(Control control, int player) const {
    if (!on_gamepad(control)) return live_level(keyboard_, control);
    float furthest = 0;
    for (const Pad& pad : pads_) {
        if (pad.player == player) furthest = std::max(furthest, live_level(pad.states, control));
    }
    return furthest;
}

float DeviceLevels::live_level(const ControlStates& states, Control control) {
    const auto of = [&](Control one) { return states[static_cast<int>(one)].level; };
    if (states[static_cast<int>(control)].muted || of(control) == 0) return 0;

    // A stick's dead zone is round, so that it does not pull a slight angle onto an axis.
    float tilt = of(control);
    for (const Directions& stick : {left_stick, right_stick}) {
        if (control < stick.left || control > stick.down) continue;
        tilt = length({of(stick.right) - of(stick.left), of(stick.down) - of(stick.up)});
    }
    constexpr float dead_zone = 0.2f, full_tilt = 0.95f;
    if (tilt <= dead_zone) return 0;
    return of(control) / tilt * std::min(1.f, (tilt - dead_zone) / (full_tilt - dead_zone));
}

} // namespace reprise
