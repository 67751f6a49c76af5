#include "ui/metrics.hpp"

#include <reprise/text/measure.hpp>

#include "core/internal.hpp"
#include "text/internal.hpp"
#include "ui/layout.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {

Theme Theme::scaled(float factor) const {
    if (!(factor >= 0.1f && factor <= 100)) fail("Theme::scaled: the factor is {}; it must be from 0.1 to 100", factor);
    Theme result = *this;
    for (float* length : {&result.margin, &result.gap, &result.panel_padding, &result.control_padding.x,
                          &result.control_padding.y, &result.field_width, &result.tooltip_width}) {
        *length = std::round(*length * factor);
    }
    for (TextStyle* style : {&result.text, &result.title}) {
        if (style->size == 0) style->size = style->font ? 16 : 8;
        style->size *= factor;
        style->outline_width *= factor;
        style->shadow_offset *= factor;
    }
    result.corner_radius *= factor;
    result.scale *= factor;
    return result;
}

namespace widgets {

Metrics::Metrics(const World& world, const Theme& theme) : world_(world), theme_(theme) {
    const detail::FontChain font{world.assets(), theme.text.font, {}};
    const float size = theme.text.size > 0 ? theme.text.size : font.default_size();
    // A font from a file has room around its glyphs, so at 16 they are about as large as the built-in ones at 12.
    text_factor_ = std::max(size / (font.is_built_in() ? 8 : 11), 1.0f);
}

float Metrics::unit() const {
    // Hairlines look lost beside large text, even in a theme that says nothing of its scale.
    return std::max({1.0f, std::round(theme_.scale), std::floor(text_factor_ * 0.7f)});
}

float Metrics::scaled(float pixels) const { return std::round(pixels * text_factor_); }
float Metrics::line_height() const { return measure_text(world_, "", theme_.text).y; }

Rect Metrics::content_area(const UiWidget& control) const {
    return Rect::at(control.area.position() + theme_.control_padding, control.area.size() - theme_.control_padding * 2);
}

float Metrics::icon_room(const UiWidget& control) const {
    if (!control.image) return 0;
    return control.source.width + (control.text.empty() ? 0 : theme_.gap);
}

Rect Metrics::field_of(const UiWidget& control) const {
    const Rect face = content_area(control);
    if (control.kind == WidgetKind::checkbox) {
        const float side = checkbox_side();
        return mirror_in(control, {face.right() - side, face.y + std::floor((face.height - side) / 2), side, side});
    }
    float width =
        control.kind == WidgetKind::dropdown ? static_cast<float>(control.content_length) : theme_.field_width;
    if (control.text.empty()) width = face.width - icon_room(control);
    return mirror_in(control, {face.right() - width, face.y, width, face.height});
}

Vec2 measure_caption(const World& world, const WidgetTree& tree, TextSpan caption, const TextStyle& style) {
    if (caption.rich != none) return measure_text(world, tree.rich_texts[caption.rich], style);
    return measure_text(world, tree.text(caption), style);
}

} // namespace widgets
} // namespace reprise
