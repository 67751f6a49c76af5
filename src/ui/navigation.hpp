#pragma once

#include "ui/state.hpp"

namespace reprise::widgets {

/// Where the focus starts among the widgets that belong to `owner`, or `none`.
int first_focus(const WidgetTree& tree, int owner);

// A player's keys move among that player's widgets and the shared ones.

/// The nearest focusable widget from `from` in a direction, which is one step along an axis; or `none`.
int neighbour(const WidgetTree& tree, int from, Vec2 direction, int player);
/// In a virtual list, the next control may be in a row that is not declared. If `next`, the neighbour of `from`, would
/// leave the list before its end, scrolls it by a row instead, and returns true.
bool scroll_to_more_rows(WidgetTree& tree, int from, int next, Vec2 direction);
/// The focusable widget that is farthest the other way, to wrap around to; or `none`.
int wrap_around(const WidgetTree& tree, int from, Vec2 direction, int player);

} // namespace reprise::widgets
