#pragma once

#include <reprise/core/math.hpp>

#include <cmath>

// Live input is rounded, so that a trembling thumb does not fill a recording, and a script can be read.
namespace reprise {

inline constexpr float action_steps = 128;
/// To a pixel, and to a notch of the wheel.
inline constexpr float pointer_steps = 16;

inline Vec2 in_steps(Vec2 value, float steps) {
    // Adding 0 turns -0 into 0.
    return {std::round(value.x * steps) / steps + 0, std::round(value.y * steps) / steps + 0};
}

} // namespace reprise
