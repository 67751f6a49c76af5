#pragma once

#include "ui/state.hpp"

// The sizes that follow from a theme, and where the parts of a control lie.
namespace reprise::widgets {

/// What one pixel of the default theme comes to, for lines and scroll bars.
float unit_of(const Theme& theme);
/// A length that suits text of size 8, grown with the theme's text.
float scaled(float pixels, const Theme& theme);
float line_height(const World& world, const Theme& theme);
float checkbox_side(const Theme& theme);
Vec2 knob_size(const Theme& theme);
/// Of a drop-down's arrow.
Vec2 arrow_size(const Theme& theme);
/// Between a field's box and its text.
float field_inset(const Theme& theme);

/// Inside a control's padding.
Rect content_area(const UiWidget& control, const Theme& theme);
/// The room that a control's icon takes before its text.
float icon_room(const UiWidget& control, const Theme& theme);
/// A checkbox's, a drop-down's or a text field's box, or a slider's track.
Rect field_of(const UiWidget& control, const Theme& theme);

/// The size of a caption as it is shown.
Vec2 measure_caption(const World& world, const WidgetTree& tree, TextSpan caption, const TextStyle& style);

} // namespace reprise::widgets
