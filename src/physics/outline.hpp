#pragma once

#include <reprise/core/math.hpp>

#include <cstddef>
#include <span>
#include <vector>

namespace reprise::physics {

using Outline = std::vector<Vec2>;

/// `points` without those that lie within `gap` of the one before; in a `closed` outline the last precedes the first.
Outline without_repeats(std::span<const Vec2> points, float gap, bool closed);

/// Splits a polygon into convex ones of at most `max_corners`, each turning from +x towards +y. Detail finer than
/// `gap` may be lost. Throws an `Error` if it encloses nothing or its sides cross.
std::vector<Outline> split_polygon(std::span<const Vec2> points, float gap, std::size_t max_corners);

} // namespace reprise::physics
