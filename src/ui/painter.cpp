#include "ui/painter.hpp"

#include "ui/layout.hpp"
#include "ui/metrics.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise::widgets {

Painter::Painter(const World& world, Canvas& canvas)
    : world_(world), canvas_(canvas), theme_(theme_of(world)), radius_(theme_.corner_radius),
      edge_(radius_ > 0 ? std::ceil(metrics_.unit() / 2) : metrics_.unit()) {}

void Painter::border(Rect area, Color color, float width) {
    if (radius_ > 0) return canvas_.rounded_rect_outline(area, radius_, color, width);
    // Without its corner pixels, it looks rounded too.
    const Rect inside = area.grown(-width);
    canvas_.rect({inside.x, area.y, inside.width, width}, color);
    canvas_.rect({inside.x, inside.bottom(), inside.width, width}, color);
    canvas_.rect({area.x, inside.y, width, inside.height}, color);
    canvas_.rect({inside.right(), inside.y, width, inside.height}, color);
}

void Painter::box(const Look& look, Rect area) {
    if (look.image.image) return canvas_.nine_slice(look.image, area);
    if (radius_ > 0) {
        // It reaches under the border, or their soft edges would leave a seam.
        canvas_.rounded_rect(area.grown(-edge_ / 2), std::max(radius_ - edge_ / 2, 0.0f), look.fill);
    } else {
        canvas_.rect(area.grown(-edge_), look.fill);
    }
    border(area, look.border, edge_);
}

void Painter::control_box(const Look& look, Rect area, bool is_lit, bool is_raised) {
    constexpr Color top_light{255, 255, 255, 28};
    box(look, area);
    if (look.image.image) return;
    if (radius_ > 0) {
        if (is_lit) ring(area, look.border);
    } else if (is_raised) {
        const Rect inside = area.grown(-edge_);
        canvas_.rect({inside.x, inside.y, inside.width, edge_}, top_light.faded(look.fill.a / 255.0f));
    }
}

void Painter::ring(Rect area, Color color) { border(area, color, metrics_.unit()); }

void Painter::block(Rect area, Color color) {
    if (radius_ > 0) return canvas_.rounded_rect(area, std::max(radius_ - edge_, 0.0f), color);
    canvas_.rect(area, color);
    canvas_.rect({area.x, area.y, area.width, std::min(edge_, area.height)}, lerp(color, Color{.a = color.a}, 0.35f));
}

void Painter::progress_bar(Rect area, float amount, Color color, bool from_right) {
    box(theme_.well, area);
    const Rect inside = area.grown(-edge_);
    if (amount <= 0 || inside.empty()) return;
    Rect filled = inside;
    if (amount < 1) filled.width = std::max(std::min(std::round(inside.width * amount), inside.width - edge_), edge_);
    if (from_right) filled.x = inside.right() - filled.width;
    block(filled, color);
}

void Painter::checkbox(Rect area, bool checked, Color color) {
    // Any rounder, it would pass for a radio button.
    const float radius = std::exchange(radius_, std::min(radius_, area.width / 5));
    box(theme_.well, area);
    radius_ = radius;
    if (!checked) return;
    if (radius_ <= 0) return block(area.grown(-metrics_.scaled(2)), color);
    const auto at = [&](float x, float y) { return area.position() + area.size() * Vec2{x, y}; };
    const float thickness = area.width / 7;
    // Two lines and a dot at each end link far less code than a polyline does.
    const Vec2 points[] = {at(0.26f, 0.53f), at(0.43f, 0.7f), at(0.74f, 0.32f)};
    canvas_.line(points[0], points[1], color, thickness);
    canvas_.line(points[1], points[2], color, thickness);
    for (const Vec2 point : points) canvas_.rounded_rect(Rect::around(point, {thickness, thickness}), thickness, color);
}

void Painter::knob(Rect area, Color color) {
    if (radius_ <= 0) return box({.fill = color, .border = theme_.well.fill}, area);
    canvas_.rounded_rect(area, area.width, theme_.well.fill);
    canvas_.rounded_rect(area.grown(-edge_), area.width, color);
}

void Painter::arrow(Rect area, Color color) {
    if (radius_ > 0) {
        const float thickness = area.width / 6;
        const Rect inside = area.grown(-thickness / 2);
        const Vec2 tip{inside.center().x, inside.bottom()};
        canvas_.line(inside.position(), tip, color, thickness);
        canvas_.line({inside.right(), inside.y}, tip, color, thickness);
        return canvas_.rounded_rect(Rect::around(tip, {thickness, thickness}), thickness, color);
    }
    const float step = area.height / 3;
    for (int row = 0; row < 3; ++row) {
        canvas_.rect({area.x + row * step, area.y + row * step, area.width - 2 * row * step, step}, color);
    }
}

void Painter::text(const WidgetTree& tree, TextSpan caption, Rect area, TextStyle style, Align align) {
    if (caption.empty()) return;
    style.align = align;
    style.vertical_align = VerticalAlign::top;
    const float height = measure_caption(world_, tree, caption, style).y;
    const Vec2 position{aligned_x(area, 0, align), area.y + std::floor((area.height - height) / 2)};
    if (caption.rich != none) return canvas_.text(tree.rich_texts[caption.rich], position, style);
    canvas_.text(tree.text(caption), position, style);
}

} // namespace reprise::widgets
