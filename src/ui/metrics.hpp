#pragma once

#include "ui/state.hpp"

namespace reprise::widgets {

/// The sizes that follow from a theme, and where the parts of a control lie.
class Metrics {
public:
    Metrics(const World& world, const Theme& theme);
    explicit Metrics(const World& world) : Metrics(world, theme_of(world)) {}

    /// What one pixel of the default theme comes to, for lines and scroll bars.
    float unit() const;
    /// A length that suits text of size 8, grown with the theme's text.
    float scaled(float pixels) const;
    float line_height() const;
    float checkbox_side() const { return scaled(theme_.corner_radius > 0 ? 11 : 9); }
    Vec2 knob_size() const { return {scaled(theme_.corner_radius > 0 ? 9 : 5), scaled(9)}; }
    /// Of a drop-down's arrow.
    Vec2 arrow_size() const { return Vec2{5, 3} * scaled(1); }
    /// Between a field's box and its text.
    float field_inset() const { return 3 * unit(); }

    /// Inside a control's padding.
    Rect content_area(const UiWidget& control) const;
    /// The room that a control's icon takes before its text.
    float icon_room(const UiWidget& control) const;
    /// A checkbox's, a drop-down's or a text field's box, or a slider's track.
    Rect field_of(const UiWidget& control) const;

private:
    const World& world_;
    const Theme& theme_;
    float text_factor_;
};

/// The size of a caption as it is shown.
Vec2 measure_caption(const World& world, const WidgetTree& tree, TextSpan caption, const TextStyle& style);

} // namespace reprise::widgets
