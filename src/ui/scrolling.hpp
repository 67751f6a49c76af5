#pragma once

#include "ui/state.hpp"

// How far lists are scrolled, and their scroll bars.
namespace reprise::widgets {

/// The rows of a virtual list from `first` to `last`.
struct RowRange {
    int first = 0, last = -1;

    bool contains(int row) const { return row >= first && row <= last; }
};

double max_scroll(const UiWidget& list);
/// Scrolls as near to `scroll` as the list's ends allow; false if it did not move.
bool scroll_to(WidgetTree& tree, int list, double scroll);
/// Scrolls the lists around a widget until it shows.
void ensure_visible(WidgetTree& tree, int index);

/// The width that a scroll bar takes from a list's content.
float scroll_bar_room(const UiWidget& list);
Rect scroll_track(const UiWidget& list);
Rect scroll_thumb(const UiWidget& list);
bool is_on_scroll_bar(const UiWidget& list, Vec2 point);

/// From the top of one row of a virtual list to that of the next.
double row_pitch(const UiWidget& list);
RowRange rows_in_view(const UiWidget& list);
/// The nearest to a virtual list's own scrolling at which `row` shows.
double scroll_to_show(const UiWidget& list, int row);
/// The virtual list that holds a widget, or `none`.
int virtual_list_of(const WidgetTree& tree, int index);
/// Whether a virtual list has been scrolled to rows that are not declared.
bool lacks_rows(const WidgetTree& tree);

} // namespace reprise::widgets
