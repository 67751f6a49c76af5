#include "app/device_levels.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {

float past_dead_zone(float tilt, float dead_zone) {
    constexpr float full_tilt = 0.95f;
    return std::clamp((tilt - dead_zone) / (full_tilt - dead_zone), 0.f, 1.f);
}

void DeviceLevels::join(int pad, InputDevice family, InputFrame& frame) {
    if (find_pad(pad)) return;
    int chosen = 0;
    for (int player = 1; player < players_; ++player) {
        if (pad_count(player) < pad_count(chosen)) chosen = player;
    }
    if (pad_count(chosen) == 0) frame.devices.push_back({chosen, true});
    pads_.push_back({pad, chosen, is_gamepad(family) ? family : InputDevice::xbox});
}

void DeviceLevels::leave(int pad, InputFrame& frame) {
    const auto found = std::ranges::find(pads_, pad, &Pad::id);
    if (found == pads_.end()) return;
    if (pad_count(found->player) == 1) frame.devices.push_back({found->player, false});
    pads_.erase(found);
}

void DeviceLevels::use(int pad) {
    const auto found = std::ranges::find(pads_, pad, &Pad::id);
    if (found != pads_.end()) std::rotate(found, found + 1, pads_.end());
}

void DeviceLevels::set_dead_zones(const Settings& settings) {
    // A settings file may hold anything.
    const auto usable = [](float zone) { return std::isnan(zone) ? 0 : std::clamp(zone, 0.f, 0.9f); };
    stick_dead_zone_ = usable(settings.stick_dead_zone);
    trigger_dead_zone_ = usable(settings.trigger_dead_zone);
}

const DeviceLevels::Pad* DeviceLevels::find_pad(int pad) const {
    const auto found = std::ranges::find(pads_, pad, &Pad::id);
    return found == pads_.end() ? nullptr : &*found;
}

const DeviceLevels::Pad* DeviceLevels::last_pad_of(int player) const {
    const auto found = std::ranges::find(pads_.rbegin(), pads_.rend(), player, &Pad::player);
    return found == pads_.rend() ? nullptr : &*found;
}

DeviceLevels::ControlState* DeviceLevels::find(Control control, int pad) {
    const auto index = static_cast<int>(control);
    if (index >= detail::control_count) return nullptr;
    if (!on_gamepad(control)) return &keyboard_[index];
    const auto found = std::ranges::find(pads_, pad, &Pad::id);
    return found == pads_.end() ? nullptr : &found->states[index];
}

float DeviceLevels::level(Control control, int player) const {
    if (!on_gamepad(control)) {
        const ControlState& key = keyboard_[static_cast<int>(control)];
        return key.muted ? 0 : key.level;
    }
    float furthest = 0;
    for (const Pad& pad : pads_) {
        if (pad.player == player) furthest = std::max(furthest, level_on(pad, control));
    }
    return furthest;
}

float DeviceLevels::level_on(const Pad& pad, Control control) const {
    const auto of = [&](Control one) { return pad.states[static_cast<int>(one)].level; };
    if (pad.states[static_cast<int>(control)].muted || of(control) == 0) return 0;
    for (const Directions& stick : {left_stick, right_stick}) {
        if (control < stick.left || control > stick.down) continue;
        // A stick's dead zone is round, so that it does not pull a slight angle onto an axis.
        const float tilt = length({of(stick.right) - of(stick.left), of(stick.down) - of(stick.up)});
        return tilt > 0 ? of(control) / tilt * past_dead_zone(tilt, stick_dead_zone_) : 0;
    }
    return past_dead_zone(of(control), trigger_dead_zone_);
}

int DeviceLevels::pad_count(int player) const {
    return static_cast<int>(std::ranges::count(pads_, player, &Pad::player));
}

} // namespace reprise
