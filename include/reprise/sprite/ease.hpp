#pragma once

#include <cstdint>

namespace reprise {

/// An easing curve. `in` starts slowly, `out` ends slowly, and `in_out` does both.
enum class Ease : std::uint8_t {
    // clang-format off
    linear,
    in_sine, out_sine, in_out_sine,
    in_quad, out_quad, in_out_quad,
    in_cubic, out_cubic, in_out_cubic,
    in_expo, out_expo, in_out_expo,
    in_back, out_back, in_out_back,          ///< Overshoots a little.
    in_elastic, out_elastic, in_out_elastic, ///< Swings like a spring.
    in_bounce, out_bounce, in_out_bounce,
    // clang-format on
};

/// Evaluates an easing curve at `t`: exactly 0 for `t` up to 0, and exactly 1 from 1.
float eased(Ease ease, float t);

} // namespace reprise
