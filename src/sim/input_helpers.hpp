#pragma once

#include <reprise/world/input_frame.hpp>

#include <cmath>

namespace reprise {

template <class Item>
void append_all(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// Adds `more` to a tick's input, as if it came later in that tick.
inline void append_input(InputFrame& frame, const InputFrame& more) {
    append_all(frame.actions, more.actions);
    if (more.pointer) frame.pointer = more.pointer;
    frame.scroll += more.scroll;
    frame.text += more.text;
    append_all(frame.devices, more.devices);
    append_all(frame.injections, more.injections);
    append_all(frame.slot_files, more.slot_files);
}

// Live input is quantised, so that analogue jitter does not fill a recording, and a script can be read.

inline constexpr float action_steps = 128;
/// To a pixel, and to a notch of the wheel.
inline constexpr float pointer_steps = 16;

inline Vec2 in_steps(Vec2 value, float steps) {
    // Adding 0 turns -0 into 0.
    return {std::round(value.x * steps) / steps + 0, std::round(value.y * steps) / steps + 0};
}

} // namespace reprise
