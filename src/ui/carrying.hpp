#pragma once

#include "ui/state.hpp"

// What can be dragged where, and where a carried item is.
namespace reprise::widgets {

/// What a player carries, or null. `State` is `UiState`, const or not.
template <class State>
auto carry_of(State& state, int player) -> decltype(state.carries.data()) {
    for (auto& carry : state.carries) {
        if (carry.player == player) return &carry;
    }
    return nullptr;
}

/// Whether someone carries this slot's item.
bool is_carried(const UiState& state, int slot);
/// Whether a widget is an enabled slot with an item in it.
bool has_item(const WidgetTree& tree, int index);
/// Whether `target`, which may be `none`, is another slot that takes the item of `source`.
bool takes_item(const WidgetTree& tree, int target, int source);
/// Where the item is on the screen. `tree` is that of `state`, or a copy.
Rect carried_area(const World& world, const UiState& state, const WidgetTree& tree, const Carry& carry);
/// Finds the carried items' slots among the widgets that have replaced `before`, and forgets those that are gone.
void keep_carries(const WidgetTree& before, UiState& state);

} // namespace reprise::widgets
