#pragma once

#include <reprise/physics/collider.hpp>

#include <span>
#include <vector>

namespace reprise::detail {

/// Finds the outlines of the area that some polygons cover together.
class PolygonUnion {
public:
    /// `typical_size` is about as large as most polygons are, and matters only for speed.
    explicit PolygonUnion(float typical_size) : bucket_size_(typical_size * 2) {}

    /// Wound either way. Corners move to the nearest sixteenth of a pixel.
    void add(std::span<const Vec2> polygon);
    /// Clockwise around what is covered, with no corner in a straight side. `tops_only` keeps the sides that face up.
    std::vector<Chain> outlines(bool tops_only) const;

private:
    std::span<const Vec2> polygon(std::size_t index) const;

    float bucket_size_;
    std::vector<Vec2> corners_;
    /// Where each polygon starts among the corners, and then their end.
    std::vector<std::size_t> starts_{0};
};

} // namespace reprise::detail
