#include <reprise/canvas/canvas.hpp>

#include "canvas/draw_list_builder.hpp"
#include "canvas/tessellators.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// A border of this thickness fills any shape.
constexpr float filling = HUGE_VALF;

Vec2 on_circle(Vec2 center, float radius, int step) {
    return center + detail::unit_circle[step % detail::circle_steps] * radius;
}

/// A thin line along y = 5 lies between two rows. Moved by this, it falls on row 5, as one would expect.
Vec2 line_nudge(float zoom) { return Vec2{1, 1} / (32 * zoom); }

detail::Affine box_of(Rect area) { return {{area.width, 0}, {0, area.height}, area.position()}; }

void add_box(detail::DrawListBuilder& builder, Rect area, Vec2 radii, Color color, float thickness) {
    if (!area.empty() && thickness > 0)
        builder.add_shape({detail::tessellate_box, color, box_of(area), radii, {.thickness = thickness}}, {});
}

/// The points without those that repeat the one before, in the builder's scratch memory. None if one is not finite.
std::span<Vec2> distinct_points(detail::DrawListBuilder& builder, std::span<const Vec2> given, bool is_closed) {
    if (!std::ranges::all_of(given, [](Vec2 point) { return std::isfinite(point.x + point.y); })) return {};
    std::vector<Vec2>& points = builder.scratch;
    points.assign(given.begin(), given.end());
    points.erase(std::unique(points.begin(), points.end()), points.end());
    if (is_closed && points.size() > 1 && points.front() == points.back()) points.pop_back();
    return points;
}

} // namespace

void Canvas::rect(Rect area, Color color) {
    if (area.empty()) return;
    if (builder_->antialiases) {
        if (builder_->draw_state.to_screen.x.y != 0) return add_box(*builder_, area, {}, color, filling);
        // In a small window, so few logical pixels may be less than one.
        constexpr float thin = 4;
        if (std::min(area.width, area.height) * builder_->zoom < thin)
            return builder_->add_shape({detail::tessellate_hard_rect, color, box_of(area), {}, {filling}}, {});
    }
    builder_->add_shape(detail::corners_of(area), color);
}

void Canvas::rect_outline(Rect area, Color color, float thickness) {
    if (builder_->antialiases) return add_box(*builder_, area, {}, color, thickness);
    const Rect hole = area.grown(-thickness);
    if (hole.empty()) return rect(area, color);
    rect({area.x, area.y, area.width, thickness}, color);
    rect({area.x, hole.bottom(), area.width, thickness}, color);
    rect({area.x, hole.y, thickness, hole.height}, color);
    rect({hole.right(), hole.y, thickness, hole.height}, color);
}

void Canvas::rounded_rect(Rect area, float radius, Color color) { rounded_rect_outline(area, radius, color, filling); }

void Canvas::rounded_rect_outline(Rect area, float radius, Color color, float thickness) {
    add_box(*builder_, area, radius > 0 ? Vec2{radius, radius} : Vec2{}, color, thickness);
}

void Canvas::circle(Vec2 center, float radius, Color color) {
    if (builder_->antialiases) return ellipse(center, {radius, radius}, color);
    if (!(radius > 0) || !builder_->shows(Rect::at(center, {}).grown(radius))) return;
    const int stride = detail::circle_stride(radius * builder_->zoom);
    for (int step = 0; step < detail::circle_steps; step += 2 * stride) {
        builder_->add_shape({center, on_circle(center, radius, step), on_circle(center, radius, step + stride),
                             on_circle(center, radius, step + 2 * stride)},
                            color);
    }
}

void Canvas::circle_outline(Vec2 center, float radius, Color color, float thickness) {
    if (builder_->antialiases) return ellipse_outline(center, {radius, radius}, color, thickness);
    const float inner = radius - thickness;
    if (!(inner > 0)) return circle(center, radius, color);
    if (!(thickness > 0) || !builder_->shows(Rect::at(center, {}).grown(radius))) return;
    const int stride = detail::circle_stride(radius * builder_->zoom);
    for (int step = 0; step < detail::circle_steps; step += stride) {
        builder_->add_shape({on_circle(center, inner, step), on_circle(center, radius, step),
                             on_circle(center, radius, step + stride), on_circle(center, inner, step + stride)},
                            color);
    }
}

void Canvas::ellipse(Vec2 center, Vec2 radii, Color color) { ellipse_outline(center, radii, color, filling); }

void Canvas::ellipse_outline(Vec2 center, Vec2 radii, Color color, float thickness) {
    add_box(*builder_, Rect::around(center, radii * 2), radii, color, thickness);
}

void Canvas::line(Vec2 from, Vec2 to, Color color, float thickness) {
    const Vec2 side = detail::right_of(normalized(to - from)) * (thickness / 2);
    if (builder_->antialiases) {
        if (side == Vec2{}) return;
        return builder_->add_shape({detail::tessellate_box, color, {to - from, side * 2, from - side}, {}, {filling}},
                                   {});
    }
    const Vec2 nudge = line_nudge(builder_->zoom);
    from += nudge;
    to += nudge;
    builder_->add_shape({from - side, to - side, to + side, from + side}, color);
}

void Canvas::polyline(std::span<const Vec2> points, Color color, const LineStyle& style) {
    const std::span<Vec2> path = distinct_points(*builder_, points, style.closed);
    if (path.size() < (style.cap == LineCap::butt ? 2 : 1) || !(style.thickness > 0)) return;
    if (!builder_->antialiases)
        for (Vec2& point : path) point += line_nudge(builder_->zoom);

    const Rect bounds = detail::bounds_of(std::span<const Vec2>(path)).grown(style.thickness / 2);
    // Mitres and the corners of square caps reach beyond those bounds.
    const float reach = style.thickness / 2 * std::clamp(style.mitre_limit, 1.0f, 1000.0f);
    builder_->add_shape({detail::tessellate_polyline, color, box_of(bounds), {}, style}, path, reach);
}

void Canvas::polygon(std::span<const Vec2> points, Color color) {
    const std::span<const Vec2> corners = distinct_points(*builder_, points, true);
    const Rect bounds = detail::bounds_of(corners);
    if (corners.size() >= 3 && !bounds.empty())
        builder_->add_shape({detail::tessellate_polygon, color, box_of(bounds)}, corners);
}

void Canvas::polygon_outline(std::span<const Vec2> points, Color color, float thickness) {
    polyline(points, color, {.thickness = std::abs(thickness), .closed = true});
}

} // namespace reprise
