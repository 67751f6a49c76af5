#pragma once

#include <reprise/core/math.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace reprise::detail {

/// Top left, top right, bottom right and bottom left.
using Corners = std::array<Vec2, 4>;

constexpr Corners corners_of(Rect r) {
    return {{{r.x, r.y}, {r.right(), r.y}, {r.right(), r.bottom()}, {r.x, r.bottom()}}};
}

/// The smallest upright rectangle around the corners.
constexpr Rect bounds_of(const Corners& c) {
    const Vec2 low{std::min(std::min(c[0].x, c[1].x), std::min(c[2].x, c[3].x)),
                   std::min(std::min(c[0].y, c[1].y), std::min(c[2].y, c[3].y))};
    const Vec2 high{std::max(std::max(c[0].x, c[1].x), std::max(c[2].x, c[3].x)),
                    std::max(std::max(c[0].y, c[1].y), std::max(c[2].y, c[3].y))};
    return Rect::at(low, high - low);
}

/// The same around any number of points.
constexpr Rect bounds_of(std::span<const Vec2> points) {
    if (points.empty()) return {};
    Vec2 least = points.front(), most = least;
    for (const Vec2 point : points) {
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    return Rect::at(least, most - least);
}

/// Whether `part` lies within the rectangle from (0, 0) to `size`.
constexpr bool lies_within(Rect part, Vec2 size) {
    return part.x >= 0 && part.y >= 0 && part.right() <= size.x && part.bottom() <= size.y;
}

/// What two rectangles share; empty if nothing.
constexpr Rect intersection(Rect a, Rect b) {
    const Vec2 low{std::max(a.x, b.x), std::max(a.y, b.y)};
    return Rect::at(low, {std::max(0.0f, std::min(a.right(), b.right()) - low.x),
                          std::max(0.0f, std::min(a.bottom(), b.bottom()) - low.y)});
}

/// A map from one plane to another: where the two unit vectors and the origin go.
struct Affine {
    Vec2 x{1, 0};
    Vec2 y{0, 1};
    Vec2 offset{};

    constexpr Vec2 operator()(Vec2 p) const { return x * p.x + y * p.y + offset; }

    /// The smallest upright rectangle around the image of `area`.
    constexpr Rect operator()(Rect area) const {
        Corners corners = corners_of(area);
        for (Vec2& corner : corners) corner = (*this)(corner);
        return bounds_of(corners);
    }

    constexpr Affine inverse() const {
        const float area = cross(x, y);
        const Affine turned{Vec2{y.y, -x.y} / area, Vec2{-y.x, x.x} / area};
        return {turned.x, turned.y, -turned(offset)};
    }

    /// This map, followed by a move and then a stretch.
    constexpr Affine then(Vec2 move, Vec2 stretch) const {
        return {x * stretch, y * stretch, (offset + move) * stretch};
    }

    friend constexpr bool operator==(const Affine&, const Affine&) = default;
};

} // namespace reprise::detail
