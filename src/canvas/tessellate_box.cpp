#include "canvas/tessellators.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// A way from outside a box to its middle. The coverage starts to rise, is full, starts to fall and is zero at these.
struct BoxSpoke {
    std::array<Vec2, 4> points{};
    std::array<float, 4> coverage{};
};

class BoxOutline {
public:
    BoxOutline(const ShapeCommand& shape, float fringe)
        : center_(shape.box(Vec2{0.5f, 0.5f})), right_(normalized(shape.box.x)), down_(normalized(shape.box.y)),
          is_ellipse_(shape.radii.x != shape.radii.y), fringe_(fringe) {
        const Vec2 half = Vec2{length(shape.box.x), length(shape.box.y)} / 2;
        half_ = {std::max(half.x, fringe), std::max(half.y, fringe)};
        radius_ = is_ellipse_ ? std::max(half_.x, half_.y) : std::min({shape.radii.x, half_.x, half_.y});

        const float thickness = shape.line.thickness;
        if (thickness >= std::min(half.x, half.y)) {
            opacity_ = (half.x / half_.x) * (half.y / half_.y);
            depths_ = {-fringe, fringe, HUGE_VALF, HUGE_VALF};
        } else {
            const float width = std::max(thickness, 2 * fringe), start = (thickness - width) / 2;
            opacity_ = thickness / width;
            depths_ = {start - fringe, start + fringe, start + width - fringe, start + width + fringe};
        }
    }

    float radius() const { return radius_; }

    /// `side` is the signs of the corner, and `unit` the place on its arc.
    BoxSpoke spoke(Vec2 side, Vec2 unit) const {
        // Spokes end where they would meet those from the other side, so no two pieces overlap.
        const float shorter = std::min(half_.x, half_.y);
        const Vec2 normal = unit * Vec2{half_.y, half_.x};
        const float deepest = is_ellipse_ ? length(normal) * shorter / radius_ : shorter;

        BoxSpoke spoke;
        for (std::size_t i = 0; i < depths_.size(); ++i) {
            const float depth = std::min(depths_[i], deepest);
            Vec2 point = side * (half_ - Vec2{depth, depth});
            if (is_ellipse_ && depth == deepest)
                point = unit * (half_ - Vec2{shorter / half_.x, shorter / half_.y} * shorter);
            else if (is_ellipse_)
                point = unit * half_ - normalized(normal) * depth;
            else if (radius_ > 0 && depth < radius_)
                point = side * (half_ - Vec2{radius_, radius_}) + unit * (radius_ - depth);
            spoke.points[i] = center_ + right_ * point.x + down_ * point.y;

            const float from_edge = std::min(depth - depths_.front(), depths_.back() - depth);
            spoke.coverage[i] = fringe_ > 0 ? opacity_ * std::min(from_edge / (2 * fringe_), 1.0f) : 1;
        }
        return spoke;
    }

private:
    Vec2 center_, right_, down_;
    bool is_ellipse_;
    float fringe_;
    Vec2 half_{};
    float radius_ = 0;
    float opacity_ = 1;
    std::array<float, 4> depths_{}; ///< Of a spoke's points, inwards from the edge.
};

void fill_between(const BoxSpoke& from, const BoxSpoke& to, Tessellation& out) {
    if (from.points == to.points) return;
    for (std::size_t i = 0; i + 1 < from.points.size(); ++i) {
        const Vec2 a = from.points[i], b = to.points[i], c = to.points[i + 1], d = from.points[i + 1];
        if (a == d && b == c) continue;
        if (out.fringe > 0 || c == d) {
            out.quads.push_back(
                {{a, b, c, d}, {from.coverage[i], to.coverage[i], to.coverage[i + 1], from.coverage[i + 1]}});
        } else {
            // As one quad, an upright side would be snapped to pixels, and part from its corners.
            out.quads.push_back({{a, b, c, c}});
            out.quads.push_back({{a, c, d, d}});
        }
    }
}

} // namespace

Overlap tessellate_box(const ShapeCommand& shape, std::span<const Vec2> /*points*/, Tessellation& out) {
    constexpr std::array<Vec2, 4> sides{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
    constexpr int quarter = circle_steps / 4;
    const BoxOutline outline(shape, out.fringe);
    // Anti-aliasing shows an error that hard edges hide.
    const float fineness = out.fringe > 0 ? 3 : 1;
    const int stride = outline.radius() > 0 ? circle_stride(fineness * outline.radius() / out.pixel) : quarter;

    BoxSpoke last = outline.spoke(sides.back(), unit_circle[0]);
    for (int corner = 0; corner < 4; ++corner) {
        for (int step = corner * quarter; step <= (corner + 1) * quarter; step += stride) {
            const BoxSpoke next = outline.spoke(sides[corner], unit_circle[step % circle_steps]);
            fill_between(last, next, out);
            last = next;
        }
    }
    return Overlap::none;
}

Overlap tessellate_hard_rect(const ShapeCommand& shape, std::span<const Vec2> points, Tessellation& out) {
    if (std::min(shape.box.x.x, shape.box.y.y) < out.pixel) return tessellate_box(shape, points, out);
    out.quads.push_back({corners_of(Rect::at(shape.box.offset, {shape.box.x.x, shape.box.y.y}))});
    return Overlap::none;
}

} // namespace reprise::detail
