#pragma once

#include "ui/state.hpp"

#include <algorithm>

// Which focus and which pointer is whose. `State` is `UiState`, const or not.
namespace reprise::widgets {

/// The focus among the widgets that belong to `owner`; the shared one if there are none.
template <class State>
auto& focus_of(State& state, int owner) {
    for (auto& own : state.own_focuses) {
        if (own.player == owner) return own;
    }
    return state.shared_focus;
}

/// The focus that a player's keys and text go to.
template <class State>
auto& key_focus_of(State& state, int player) {
    auto& own = focus_of(state, player);
    return own.focus != none && !own.on_shared ? own : state.shared_focus;
}

template <class State>
auto& pointer_of(State& state, int player) {
    for (auto& own : state.own_pointers) {
        if (own.player == player) return own;
    }
    return state.shared_pointer;
}

template <class State, class Visit>
void each_focus(State& state, Visit visit) {
    visit(state.shared_focus);
    for (auto& focus : state.own_focuses) visit(focus);
}

template <class State, class Visit>
void each_pointer(State& state, Visit visit) {
    visit(state.shared_pointer);
    for (auto& pointer : state.own_pointers) visit(pointer);
}

/// Whether a widget answers this player's pointer. Player 0's also serves those who share it.
bool answers_pointer(const World& world, const UiWidget& widget, int player);
/// The topmost control, list or panel at `point`, if it answers this player's pointer; otherwise `none`.
int target_at(const World& world, Vec2 point, int player);

/// Brings the pointers in `state` to where the input has them. Returns a bit for each player whose pointer moved.
unsigned update_pointers(const World& world, UiState& state);

inline Color color_of_player(const Theme& theme, int player) {
    return theme.player_colors[std::clamp(player, 0, max_players - 1)];
}

/// Whether the focus is on an enabled text field.
bool is_on_text_field(const WidgetTree& tree, const FocusState& focus);

} // namespace reprise::widgets
