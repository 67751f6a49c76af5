#pragma once

#include "canvas/fast_trig.hpp"
#include "canvas/shape.hpp"

#include <cmath>

// Each cuts a shape into quads. An anti-aliased edge is a strip of them, one pixel wide, across which the coverage
// falls from 1 to 0. Whatever is thinner than a pixel is made one pixel wide, and as much fainter.
namespace reprise::detail {

/// A rectangle with round corners, or an ellipse if the two radii differ. It is a border unless that would fill it.
Overlap tessellate_box(const ShapeCommand& shape, std::span<const Vec2> points, Tessellation& out);
/// A rectangle with hard edges, unless it could fall between two pixels.
Overlap tessellate_hard_rect(const ShapeCommand& shape, std::span<const Vec2> points, Tessellation& out);
// For these two, no point may equal the next.
Overlap tessellate_polygon(const ShapeCommand& shape, std::span<const Vec2> points, Tessellation& out);
Overlap tessellate_polyline(const ShapeCommand& shape, std::span<const Vec2> points, Tessellation& out);

/// Whether all corners turn the same way, and only once around. A pentagram turns twice.
bool is_convex(std::span<const Vec2> points);

/// How many pixels a curve's straight pieces may stray from it.
inline constexpr float curve_tolerance = 0.06f;

/// How many steps of the `unit_circle` table one side of a circle may span and still look round.
inline int circle_stride(float radius_in_pixels) {
    const float sides = pi * std::sqrt(radius_in_pixels / (2 * curve_tolerance));
    int stride = circle_steps / 8;
    while (stride > 1 && sides * stride > circle_steps) stride /= 2;
    return stride;
}

/// `v` after a quarter turn clockwise on the screen.
constexpr Vec2 right_of(Vec2 v) { return {-v.y, v.x}; }

} // namespace reprise::detail
