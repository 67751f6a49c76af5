#pragma once

#include "ui/state.hpp"

// What lies over other widgets and takes their input: drop-downs' popups, and modal groups. A popup is open while its
// owner's focus is in it.
namespace reprise::widgets {

/// The drop-down whose popup has this focus, or `none`.
int open_dropdown(const WidgetTree& tree, const FocusState& focus);
/// Shows or hides a drop-down's popup.
void set_open(WidgetTree& tree, int dropdown, bool open);
/// Opens the popups that have a focus, and closes all others.
void match_popups(UiState& state);

/// Marks the widgets that a modal group keeps from input.
void block_under_modals(WidgetTree& tree);

} // namespace reprise::widgets
