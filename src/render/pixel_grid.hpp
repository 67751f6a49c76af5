#pragma once

#include <reprise/core/math.hpp>

#include <cmath>

namespace reprise::detail {

/// The fraction of a pixel from which a position rounds up. It is just over a half, which is too common to leave to
/// rounding errors.
inline constexpr float snap_point = 0.5f + 1.0f / 256;

/// The whole pixel that the renderer rounds to.
inline float snapped(float pixels) { return std::ceil(pixels - snap_point); }
inline Vec2 snapped(Vec2 pixels) { return {snapped(pixels.x), snapped(pixels.y)}; }

/// The pixels of a frame, as they lie in the world under one camera.
struct PixelGrid {
    float zoom = 1;  ///< Logical pixels to a unit of the world.
    float scale = 0; ///< Pixels of the frame to a logical one. Zero if nothing is drawn on whole pixels.

    explicit operator bool() const { return scale > 0; }
    bool has_whole_zoom() const { return zoom == std::floor(zoom); }
    /// Pixels of the frame to a unit of the world.
    float density() const { return zoom * scale; }
    /// The nearest coordinate of the world that lies between two pixels.
    float snap(float coordinate) const { return snapped(coordinate * density()) / density(); }

    friend bool operator==(const PixelGrid&, const PixelGrid&) = default;
};

/// For code that treats x and y alike.
inline constexpr float Vec2::* both_axes[] = {&Vec2::x, &Vec2::y};

} // namespace reprise::detail
