#include "light/shadow_quads.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// A cell, cut by up to four lines.
class CutCell {
public:
    explicit CutCell(const ShadowCell& cell) : center_(cell.center) {
        std::ranges::copy(corners_of(cell.area), points_.begin());
    }

    /// Keeps what is on the right of a line through a point that is relative to the light, and `margin` beyond it.
    void keep_right_of(Vec2 through, Vec2 way, float margin) {
        const auto depth_of = [&](Vec2 point) { return cross(way, point - center_ - through) + margin; };
        const Points old = points_;
        const std::size_t old_count = std::exchange(count_, 0);
        for (std::size_t i = 0; i < old_count && count_ + 2 <= old.size(); ++i) {
            const Vec2 from = old[i], to = old[(i + 1) % old_count];
            const float from_depth = depth_of(from), to_depth = depth_of(to);
            if (from_depth >= 0) points_[count_++] = from;
            if ((from_depth >= 0) != (to_depth >= 0))
                points_[count_++] = lerp(from, to, from_depth / (from_depth - to_depth));
        }
    }

    void add_to(std::vector<LightQuad>& quads, LightQuad quad) const {
        for (std::size_t i = 1; i + 1 < count_; i += 2) {
            quad.corners = {points_[0], points_[i], points_[i + 1], points_[std::min(i + 2, count_ - 1)]};
            quads.push_back(quad);
        }
    }

private:
    using Points = std::array<Vec2, 10>;

    Vec2 center_;
    Points points_{};
    std::size_t count_ = 4;
};

/// The direction past `point` from the source's rim, turned clockwise if `side` is 1 and the other way if it is -1.
Vec2 tangent_past(Vec2 point, float source_radius, float side) {
    const float distance = length(point), sine = std::min(source_radius / distance, 1.0f);
    const Vec2 out = point / distance;
    return out * std::sqrt(1 - sine * sine) + Vec2{-out.y, out.x} * (sine * side);
}

/// Adds the shadow that falls on the right of an edge. The shader decides for each pixel, so the region has a margin.
void add_shadow(std::vector<LightQuad>& quads, const ShadowCell& cell, Vec2 from, Vec2 to,
                std::array<float, 4> channel) {
    const Vec2 way = normalized(to - from);
    if (cross(way, -from) >= std::max(cell.source_radius, cell.pixel_radius)) return;

    CutCell region(cell);
    region.keep_right_of(from, way, 1);
    for (const float side : {1.0f, -1.0f}) {
        // The outer side of the penumbra, with the shadow on its right.
        const Vec2 first = tangent_past(from, cell.source_radius, side);
        const Vec2 second = tangent_past(to, cell.source_radius, side);
        const Vec2 outer = (cross(first, second) * side > 0 ? second : first) * -side;
        region.keep_right_of(cross(outer, from) < cross(outer, to) ? from : to, outer, 1);
    }
    region.add_to(quads, {.a = {from.x, from.y, to.x, to.y},
                          .b = {cell.center.x, cell.center.y, cell.source_radius, cell.pixel_radius},
                          .c = channel});
}

void add_rim(std::vector<LightQuad>& quads, const ShadowCell& cell, const ShadowEdge& edge) {
    const Vec2 way = normalized(edge.to - edge.from), inwards{-way.y, way.x};
    // It fades as the light comes level with the edge, or it would go out at once.
    const float strength = std::min(dot(inwards, edge.from) * 4 / std::min(edge.depth, edge.distance()), 1.0f);
    if (!(strength > 0)) return;

    CutCell region(cell);
    region.keep_right_of(edge.from, way, edge.depth);
    region.keep_right_of(edge.from, -way, edge.depth);
    region.keep_right_of(edge.from, -inwards, edge.depth);
    region.keep_right_of(edge.to, inwards, edge.depth);
    region.add_to(quads, {.a = {edge.from.x, edge.from.y, edge.to.x, edge.to.y},
                          .b = {cell.center.x, cell.center.y, edge.depth, strength}});
}

} // namespace

void ShadowQuads::add(const ShadowCell& cell, const ShadowEdge& edge) {
    add_shadow(shadows, cell, edge.to, edge.from, {1, 0, 0, 0});
    if (edge.depth == ShadowEdge::no_depth) return;
    add_shadow(shadows, cell, edge.from, edge.to, {0, 1, 0, 0});
    if (edge.depth > 0) add_rim(rims, cell, edge);
}

} // namespace reprise::detail
