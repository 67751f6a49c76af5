#include "ui/metrics.hpp"

#include <reprise/text/measure.hpp>

#include "core/internal.hpp"
#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

float size_in_pixels(const TextStyle& style) {
    if (style.size > 0) return style.size;
    return style.font ? 16 : 8;
}

float text_factor(const Theme& theme) {
    // A font from a file has room around its glyphs, so at 16 they are about as large as the built-in ones at 12.
    return std::max(size_in_pixels(theme.text) / (theme.text.font ? 11 : 8), 1.0f);
}

} // namespace

Theme Theme::scaled(float factor) const {
    if (!(factor >= 0.1f && factor <= 100)) fail("Theme::scaled: the factor is {}; it must be from 0.1 to 100", factor);
    Theme result = *this;
    for (float* length : {&result.margin, &result.gap, &result.panel_padding, &result.control_padding.x,
                          &result.control_padding.y, &result.field_width, &result.tooltip_width}) {
        *length = std::round(*length * factor);
    }
    for (TextStyle* style : {&result.text, &result.title}) {
        style->size = size_in_pixels(*style) * factor;
        style->outline_width *= factor;
        style->shadow_offset *= factor;
    }
    result.corner_radius *= factor;
    result.scale *= factor;
    return result;
}

namespace widgets {

float unit_of(const Theme& theme) {
    // Hairlines look lost beside very large text, even in a theme that says nothing of its scale.
    return std::max({1.0f, std::round(theme.scale), std::floor(text_factor(theme) / 2)});
}

float scaled(float pixels, const Theme& theme) { return std::round(pixels * text_factor(theme)); }
float line_height(const World& world, const Theme& theme) { return measure_text(world, "", theme.text).y; }
float checkbox_side(const Theme& theme) { return scaled(9, theme); }
Vec2 knob_size(const Theme& theme) { return {scaled(theme.corner_radius > 0 ? 9 : 5, theme), scaled(9, theme)}; }
Vec2 arrow_size(const Theme& theme) { return Vec2{5, 3} * scaled(1, theme); }
float field_inset(const Theme& theme) { return 3 * unit_of(theme); }

Rect content_area(const UiWidget& control, const Theme& theme) {
    return Rect::at(control.area.position() + theme.control_padding, control.area.size() - theme.control_padding * 2);
}

float icon_room(const UiWidget& control, const Theme& theme) {
    if (!control.image) return 0;
    return control.source.width + (control.text.empty() ? 0 : theme.gap);
}

Rect field_of(const UiWidget& control, const Theme& theme) {
    const Rect face = content_area(control, theme);
    if (control.kind == WidgetKind::checkbox) {
        const float side = checkbox_side(theme);
        return mirror_in(control, {face.right() - side, face.y + std::floor((face.height - side) / 2), side, side});
    }
    float width = control.kind == WidgetKind::dropdown ? static_cast<float>(control.content_length) : theme.field_width;
    if (control.text.empty()) width = face.width - icon_room(control, theme);
    return mirror_in(control, {face.right() - width, face.y, width, face.height});
}

Vec2 measure_caption(const World& world, const WidgetTree& tree, TextSpan caption, const TextStyle& style) {
    if (caption.rich != none) return measure_text(world, tree.rich_texts[caption.rich], style);
    return measure_text(world, tree.text(caption), style);
}

} // namespace widgets
} // namespace reprise
