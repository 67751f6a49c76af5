#include "ui/players.hpp"

#include "ui/internal.hpp"
#include "ui/layout.hpp"

#include <utility>

namespace reprise::widgets {

bool answers_pointer(const World& world, const UiWidget& widget, int player) {
    if (widget.player == everyone || widget.player == player) return true;
    return player == 0 && !world.input(widget.player).has_own_pointer();
}

int target_at(const World& world, Vec2 point, int player) {
    const WidgetTree& tree = world.get<UiState>().shown;
    const int under = solid_at(tree, point);
    return under != none && answers_pointer(world, tree[under], player) ? under : none;
}

unsigned update_pointers(const World& world, UiState& state) {
    // After a load, a player may be without the pointer that the save knew.
    std::erase_if(state.own_pointers,
                  [&](const PointerState& own) { return !world.input(own.player).has_own_pointer(); });
    unsigned moved = 0;
    for (int player = 0; player < max_players; ++player) {
        const Input input = world.input(player);
        if (!input.has_own_pointer()) continue;
        const bool is_new = pointer_of(state, player).player != player;
        PointerState& known =
            is_new ? state.own_pointers.emplace_back(PointerState{player}) : pointer_of(state, player);
        if (std::exchange(known.pointer, input.pointer()) != input.pointer() || is_new) moved |= 1u << player;
    }
    return moved;
}

bool is_on_text_field(const WidgetTree& tree, const FocusState& focus) {
    return focus.focus != none && tree[focus.focus].kind == WidgetKind::text_field && tree[focus.focus].enabled;
}

std::optional<FocusedField> focused_text_field(const World& world) {
    const UiState* state = world.try_get<UiState>();
    if (!state) return std::nullopt;
    std::optional<FocusedField> latest;
    Tick latest_use = 0;
    const auto consider = [&](int player) {
        const FocusState& focus = key_focus_of(*state, player);
        const Tick used = std::max(focus.focus_moved, focus.caret_moved);
        if (!is_on_text_field(state->shown, focus) || (latest && used <= latest_use)) return;
        latest = FocusedField{player, state->shown[focus.focus].area, focus.editing, focus.player != everyone};
        latest_use = used;
    };
    // Only players who are known to exist.
    consider(0);
    for (const FocusState& own : state->own_focuses) consider(own.player);
    consider(state->shared_focus.last_player);
    return latest;
}

bool has_text_field(const World& world) {
    const UiState* state = world.try_get<UiState>();
    return state && std::ranges::any_of(state->shown.widgets, [](const UiWidget& widget) {
               return widget.kind == WidgetKind::text_field && widget.enabled;
           });
}

bool widget_at(const World& world, Vec2 point) {
    const UiState* state = world.try_get<UiState>();
    return state && solid_at(state->shown, point) != none;
}

} // namespace reprise::widgets
