#pragma once

#include <reprise/core/math.hpp>

#include <array>
#include <bit>
#include <cmath>

namespace reprise::detail {

inline constexpr int circle_steps = 256;

/// The unit vectors at equal steps around a circle, exact on the axes.
inline constexpr std::array<Vec2, circle_steps> unit_circle = [] {
    constexpr double step_cos = 0.99969881869620422, step_sin = 0.024541228522912288;
    constexpr int quarter = circle_steps / 4;
    std::array<Vec2, circle_steps> table{};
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

/// An angle as the table's nearest step and what is left. Its unit vector is `base() * keep + side() * rest`.
struct TableAngle {
    /// An angle must be nearer to zero than this.
    static constexpr float limit = 10000;

    explicit TableAngle(float radians) {
        constexpr float step = 2 * pi / circle_steps;
        // Adding this rounds to a whole number, and leaves it in the lowest bits.
        constexpr float rounder = 0x1.8p23f;
        const float nearest = radians * (1 / step) + rounder;
        index = std::bit_cast<unsigned>(nearest);
        rest = radians - (nearest - rounder) * step;
        keep = 1 - rest * rest * 0.5f;
    }

    const Vec2& base() const { return unit_circle[index % circle_steps]; }
    const Vec2& side() const { return unit_circle[(index + circle_steps / 4) % circle_steps]; }

    unsigned index = 0;
    float rest = 0;
    float keep = 1;
};

/// `from_angle` for drawing: several times faster, good to a millionth within one turn, and exact at quarter turns.
inline Vec2 fast_from_angle(float radians) {
    if (!(std::abs(radians) < TableAngle::limit)) return from_angle(radians);
    const TableAngle angle(radians);
    return angle.base() * angle.keep + angle.side() * angle.rest;
}

} // namespace reprise::detail
