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
    class Buckets;
    struct Side;

    bool widens_last_box(std::size_t start);
    std::span<const Vec2> polygon(std::size_t index) const;
    std::vector<Side> all_sides() const;
    static std::vector<Side> unpaired(std::vector<Side> sides);
    static void find_cuts(const Side& side, std::span<const Side> sides, const Buckets& buckets,
                          std::vector<double>& cuts);
    static std::vector<Chain> join(const std::vector<Side>& sides);

    float bucket_size_;
    std::vector<Vec2> corners_;
    /// Where each polygon starts among the corners, and then their end.
    std::vector<std::size_t> starts_{0};
};

} // namespace reprise::detail
