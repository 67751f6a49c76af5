#pragma once

#include "ui/state.hpp"

// Where widgets and their parts lie. Everything lands on whole pixels.
namespace reprise::widgets {

/// Between a text field's box and its text.
inline constexpr float field_inset = 3;

/// Works out the size that a group asks for, once all that it holds is there.
void fit_group(WidgetTree& tree, int group);
/// Gives a widget its area, and shares that out among what it holds.
void place(WidgetTree& tree, int index, Rect area);
/// What a group of this width leaves for its widgets.
float inner_width(const UiWidget& group, float width);
/// Where something of this size goes if it is in no group.
Rect anchored(Vec2 size, const GroupOptions& options, Vec2 screen_size, float margin);
/// Left, centre or right.
Align side_of(Anchor anchor);
/// The left edge of something `width` wide, aligned within `area`.
float aligned_x(Rect area, float width, Align align);
/// `area`, moved as little as puts it inside `bounds`; its top left wins if it does not fit.
Rect slid_into(Rect area, Rect bounds);

/// The part of a widget that the lists around it let be seen.
Rect visible_area(const WidgetTree& tree, int index);
/// The topmost control, list or panel at `point`, or `none`.
int solid_at(const WidgetTree& tree, Vec2 point);
/// The topmost widget with a tooltip at `point`, or `none`.
int tooltip_widget_at(const WidgetTree& tree, Vec2 point);

float max_scroll(const UiWidget& list);
/// Scrolls as near to `scroll` as the list's ends allow; false if it did not move.
bool scroll_to(WidgetTree& tree, int list, float scroll);
/// Scrolls the lists around a widget until it shows.
void ensure_visible(WidgetTree& tree, int index);
Rect scroll_track(const UiWidget& list);
Rect scroll_thumb(const UiWidget& list);
bool is_on_scroll_bar(const UiWidget& list, Vec2 point);

/// A length that suits text of size 8, grown with the theme's text.
float scaled(float pixels, const Theme& theme);
float checkbox_side(const Theme& theme);
Vec2 knob_size(const Theme& theme);
/// Inside a control's padding.
Rect content_area(const UiWidget& control, const Theme& theme);
/// The room that a control's icon takes before its text.
float icon_room(const UiWidget& control, const Theme& theme);
/// A checkbox's or a text field's box, or a slider's track.
Rect field_of(const UiWidget& control, const Theme& theme);

} // namespace reprise::widgets
