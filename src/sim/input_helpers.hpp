#pragma once

#include <reprise/world/input_frame.hpp>

#include <cmath>

namespace reprise {

template <class Item>
void append_all(std::vector<Item>& list, const std::vector<Item>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

/// Adds `more` to a tick's input, as if it came later in that tick. Player 0's pointer, wheel and text go into the
/// frame's own fields.
void append_input(InputFrame& frame, const InputFrame& more);
void append_input(InputFrame& frame, const PlayerInput& more);

/// The smallest frames that add up to `frame`, in the order in which a script writes them.
std::vector<InputFrame> split_input(const InputFrame& frame);

// Live input is quantised, so that analogue jitter does not fill a recording, and a script can be read.

inline constexpr float action_steps = 128;
/// To a pixel, and to a notch of the wheel.
inline constexpr float pointer_steps = 16;

inline Vec2 in_steps(Vec2 value, float steps) {
    // Adding 0 turns -0 into 0.
    return {std::round(value.x * steps) / steps + 0, std::round(value.y * steps) / steps + 0};
}

} // namespace reprise
