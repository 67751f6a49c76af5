#pragma once

#include <reprise/core/math.hpp>

#include <array>
#include <cmath>

namespace reprise::detail {

inline constexpr int turn_steps = 256;

/// The unit vectors at equal steps around a circle, exact on the axes.
inline constexpr std::array<Vec2, turn_steps> turn_table = [] {
    constexpr double step_cos = 0.99969881869620422, step_sin = 0.024541228522912288;
    constexpr int quarter = turn_steps / 4;
    std::array<Vec2, turn_steps> table{};
    double x = 1, y = 0;
    for (int i = 0; i < quarter; ++i) {
        const Vec2 v{static_cast<float>(x), static_cast<float>(y)};
        table[i] = v;
        table[i + quarter] = {-v.y, v.x};
        table[i + 2 * quarter] = -v;
        table[i + 3 * quarter] = {v.y, -v.x};
        const double next_x = x * step_cos - y * step_sin;
        y = x * step_sin + y * step_cos;
        x = next_x;
    }
    return table;
}();

/// `from_angle` for drawing: several times faster, good to a millionth within one turn, and exact at quarter turns.
inline Vec2 quick_turn(float radians) {
    if (!(std::abs(radians) < 10000)) return from_angle(radians);
    constexpr float step = 2 * pi / turn_steps;
    const int nearest = static_cast<int>(radians * (1 / step) + std::copysign(0.5f, radians));
    const float rest = radians - static_cast<float>(nearest) * step;
    const Vec2 base = turn_table[static_cast<unsigned>(nearest) % turn_steps];
    return base * (1 - rest * rest * 0.5f) + Vec2{-base.y, base.x} * rest;
}

} // namespace reprise::detail
