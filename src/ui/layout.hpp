#pragma once

#include "ui/state.hpp"

// Where widgets lie. Everything lands on whole pixels.
namespace reprise::widgets {

/// Measures and places the widgets from `first` on, which is in no group, for the world's language and theme.
void lay_out(const World& world, WidgetTree& tree, int first);

/// Calls `visit` for each widget that is directly in `group` and takes room there.
void each_child(const WidgetTree& tree, int group, FunctionRef<void(int)> visit);
/// Whether keys could reach any widget from `first` up to `end`.
bool any_focusable(const WidgetTree& tree, int first, int end);
/// Gives a widget that has been measured its area, and shares that out among what it holds.
void place(WidgetTree& tree, int index, Rect area);
/// Where a group goes if it is in no other.
Rect anchored(const UiWidget& group, Vec2 screen_size, float margin);
/// `part`, reflected in the middle of the widget if that is mirrored.
Rect mirror_in(const UiWidget& widget, Rect part);
/// The side of the screen that `align` stands for in this widget.
Align mirror_in(const UiWidget& widget, Align align);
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

/// The outermost group around a widget that has the same owner.
int menu_of(const WidgetTree& tree, int index);

} // namespace reprise::widgets
