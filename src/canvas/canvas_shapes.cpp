#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/fast_trig.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// How many steps of the `unit_circle` table one side of a circle may span and still look round.
int circle_stride(float radius_on_screen) {
    constexpr float max_error = 0.06f;
    const float sides = pi * std::sqrt(radius_on_screen / (2 * max_error));
    int stride = detail::circle_steps / 8;
    while (stride > 1 && sides * stride > detail::circle_steps) stride /= 2;
    return stride;
}

Vec2 on_circle(Vec2 center, float radius, int step) {
    return center + detail::unit_circle[step % detail::circle_steps] * radius;
}

/// Twice the area; positive if the points run clockwise on the screen.
float winding_of(std::span<const Vec2> points) {
    float sum = 0;
    for (std::size_t i = 2; i < points.size(); ++i) sum += cross(points[i - 1] - points[0], points[i] - points[0]);
    return sum;
}

/// Whether the corner at `b` of a clockwise outline can be cut off.
bool is_ear(std::span<const Vec2> outline, Vec2 a, Vec2 b, Vec2 c) {
    if (cross(b - a, c - b) < 0) return false;
    return std::none_of(outline.begin(), outline.end(), [&](Vec2 p) {
        return p != a && p != b && p != c && cross(b - a, p - a) > 0 && cross(c - b, p - b) > 0 &&
               cross(a - c, p - c) >= 0;
    });
}

/// Whether all corners turn the same way, and only once around. A pentagram turns twice.
bool is_convex(std::span<const Vec2> points) {
    const float winding = winding_of(points);
    int reversals = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 corner = points[(i + 1) % points.size()];
        const Vec2 in = corner - points[i], out = points[(i + 2) % points.size()] - corner;
        if (!(cross(in, out) * winding >= 0)) return false;
        reversals += (in.x > 0) != (out.x > 0);
    }
    return winding != 0 && reversals <= 2;
}

/// A thin line along y = 5 lies between two rows. Moved by this, it falls on row 5, as one would expect.
Vec2 line_nudge(float zoom) { return Vec2{1, 1} / (32 * zoom); }

/// Where the sides of an outline end at one of its corners. Each is given by the way from the corner to its right edge.
struct Join {
    Vec2 incoming{}, outgoing{};
    /// Fills the gap between the two, if they differ.
    detail::Corners wedge{};

    bool has_wedge() const { return incoming != outgoing; }
};

Join join_at(Vec2 before, Vec2 corner, Vec2 after, float half_width) {
    constexpr float mitre_limit = 4;
    const Vec2 in = normalized(corner - before), out = normalized(after - corner);
    const Vec2 in_side = Vec2{-in.y, in.x} * half_width, out_side = Vec2{-out.y, out.x} * half_width;
    const float cosine = dot(in, out);
    const bool is_bevelled = 1 + cosine < 2 / (mitre_limit * mitre_limit);
    const Vec2 mitre = (in_side + out_side) / (is_bevelled ? 2 : 1 + cosine);
    // Sides that are cut along the mitre do not overlap, but each must be long enough for a cut at both ends.
    const float shortest = std::min(distance(before, corner), distance(corner, after));
    if (!is_bevelled && std::abs(dot(mitre, in)) <= shortest / 2) return {mitre, mitre};

    const float outwards = cross(in, out) > 0 ? -1 : 1;
    return {in_side,
            out_side,
            {corner, corner + in_side * outwards, corner + mitre * outwards, corner + out_side * outwards}};
}

} // namespace

void Canvas::rect(Rect area, Color color) {
    if (!area.empty()) builder_->add_shape(detail::corners_of(area), color);
}

void Canvas::rect_outline(Rect area, Color color, float thickness) {
    const Rect hole = area.grown(-thickness);
    if (hole.empty()) return rect(area, color);
    rect({area.x, area.y, area.width, thickness}, color);
    rect({area.x, hole.bottom(), area.width, thickness}, color);
    rect({area.x, hole.y, thickness, hole.height}, color);
    rect({hole.right(), hole.y, thickness, hole.height}, color);
}

void Canvas::circle(Vec2 center, float radius, Color color) {
    if (!(radius > 0) || !builder_->shows(Rect::at(center, {}).grown(radius))) return;
    const int stride = circle_stride(radius * builder_->zoom);
    for (int step = 0; step < detail::circle_steps; step += 2 * stride) {
        builder_->add_shape({center, on_circle(center, radius, step), on_circle(center, radius, step + stride),
                             on_circle(center, radius, step + 2 * stride)},
                            color);
    }
}

void Canvas::circle_outline(Vec2 center, float radius, Color color, float thickness) {
    const float inner = radius - thickness;
    if (!(inner > 0)) return circle(center, radius, color);
    if (!(thickness > 0) || !builder_->shows(Rect::at(center, {}).grown(radius))) return;
    const int stride = circle_stride(radius * builder_->zoom);
    for (int step = 0; step < detail::circle_steps; step += stride) {
        builder_->add_shape({on_circle(center, inner, step), on_circle(center, radius, step),
                             on_circle(center, radius, step + stride), on_circle(center, inner, step + stride)},
                            color);
    }
}

void Canvas::line(Vec2 from, Vec2 to, Color color, float thickness) {
    const Vec2 along = normalized(to - from);
    const Vec2 side = Vec2{-along.y, along.x} * (thickness / 2);
    const Vec2 nudge = line_nudge(builder_->zoom);
    from += nudge;
    to += nudge;
    builder_->add_shape({from - side, to - side, to + side, from + side}, color);
}

void Canvas::polygon(std::span<const Vec2> points, Color color) {
    std::vector<Vec2>& outline = builder_->scratch;
    outline.assign(points.begin(), points.end());
    if (winding_of(outline) < 0) std::reverse(outline.begin(), outline.end());

    // An outline that crosses itself may run out of ears; what is left of it is then not filled.
    std::size_t corner = 0;
    for (std::size_t misses = 0; outline.size() >= 3 && misses < outline.size();) {
        const std::size_t count = outline.size();
        corner %= count;
        const Vec2 a = outline[(corner + count - 1) % count], b = outline[corner], c = outline[(corner + 1) % count];
        if (is_ear(outline, a, b, c)) {
            builder_->add_shape({a, b, c, c}, color);
            outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(corner));
            misses = 0;
        } else {
            ++misses;
        }
        ++corner;
    }
}

void Canvas::polygon_outline(std::span<const Vec2> points, Color color, float thickness) {
    std::vector<Vec2>& corners = builder_->scratch;
    corners.assign(points.begin(), points.end());
    corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
    if (corners.size() > 1 && corners.front() == corners.back()) corners.pop_back();
    const std::size_t count = corners.size();
    if (count == 2) line(corners[0], corners[1], color, thickness);
    if (count <= 2) return;

    for (Vec2& corner : corners) corner += line_nudge(builder_->zoom);
    const auto join_of = [&](std::size_t i) {
        return join_at(corners[(i + count - 1) % count], corners[i % count], corners[(i + 1) % count], thickness / 2);
    };
    // Overlaps do not show in a plain opaque colour. Around a convex polygon, mitred sides have none.
    const bool is_opaque =
        color.a == 255 && builder_->canvas_state.blend == Blend::alpha && !builder_->canvas_state.effect.shader;
    bool needs_union = !is_opaque && !is_convex(corners);
    for (std::size_t i = 0; i < count && !is_opaque && !needs_union; ++i) needs_union = join_of(i).has_wedge();

    if (needs_union) builder_->begin_union();
    Join start = join_of(0);
    for (std::size_t i = 0; i < count; ++i) {
        const Join end = join_of(i + 1);
        const Vec2 from = corners[i], to = corners[(i + 1) % count];
        builder_->add_shape({from - start.outgoing, to - end.incoming, to + end.incoming, from + start.outgoing},
                            color);
        if (end.has_wedge()) builder_->add_shape(end.wedge, color);
        start = end;
    }
    if (needs_union) builder_->end_union();
}

} // namespace reprise
