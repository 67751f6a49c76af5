#pragma once

#include <reprise/core/asset.hpp>

#include <array>
#include <cstdint>

namespace reprise {

/// The blend mode: how a colour combines with the one beneath it.
enum class Blend : std::uint8_t {
    alpha,    ///< Normal alpha blending.
    add,      ///< Additive: fire, sparks.
    multiply, ///< Darkens it: shadows, a light map.
    screen,   ///< Lightens it, more softly than `add`.
    erase,    ///< Cuts a hole in a render target: a lantern in the fog.
};

/// A custom shader, and the parameters that it reads as `values`. The default is no shader.
struct Effect {
    Shader shader{};
    std::array<float, 4> values{};
    /// More images or render targets, which it reads as `image1`, `image2` and `image3`.
    std::array<Image, 3> images{};

    friend bool operator==(const Effect&, const Effect&) = default;
};

/// Higher layers are drawn over lower ones. Layers are clamped to this range.
inline constexpr int lowest_layer = -32768, highest_layer = 32767;
/// The layer on which a scene's draw callbacks start: over sprites and tiles.
inline constexpr int overlay_layer = 10000;
/// The layer of widgets.
inline constexpr int ui_layer = 20000;

} // namespace reprise
