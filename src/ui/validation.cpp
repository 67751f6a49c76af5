// The rest of this module trusts the indices in `UiState`, so those that come from a file are checked here.
#include "ui/input.hpp"
#include "ui/internal.hpp"
#include "ui/players.hpp"

#include <algorithm>

namespace reprise::widgets {
namespace {

bool is_index(int index, std::size_t size) { return index >= 0 && static_cast<std::size_t>(index) < size; }
bool is_index_or_none(int index, std::size_t size) { return index == none || is_index(index, size); }
bool is_player(int player) { return is_index(player, max_players); }
bool is_owner(int player) { return player == everyone || is_player(player); }

bool has_text(const WidgetTree& tree, TextSpan span) {
    return span.start <= tree.letters.size() && span.size <= tree.letters.size() - span.start &&
           is_index_or_none(span.rich, tree.rich_texts.size());
}

/// `outer` is the group that holds it, and is valid.
bool is_valid_widget(const WidgetTree& tree, int index, int outer) {
    static constexpr UiWidget screen{};
    const UiWidget& widget = tree[index];
    const UiWidget& group = outer == none ? screen : tree[outer];
    if (widget.parent != outer || widget.end <= index || widget.end > (outer == none ? tree.size() : group.end))
        return false;
    if (widget.list != none && widget.list != (group.kind == WidgetKind::list ? outer : group.list)) return false;
    if (widget.rows.number != none && group.rows.number == none && !group.is_virtual_list()) return false;
    if (!is_owner(widget.player) || !is_index_or_none(widget.drag_role, tree.drag_roles.size())) return false;
    for (const TextSpan span : {widget.text, widget.tooltip, widget.value, widget.placeholder}) {
        if (!has_text(tree, span)) return false;
    }
    const bool holds_any = widget.end > index + 1;
    switch (widget.kind) {
    case WidgetKind::grid: return widget.spec.columns > 0;
    case WidgetKind::dropdown: return holds_any;
    case WidgetKind::choice: return group.parent != none && tree[group.parent].kind == WidgetKind::dropdown;
    case WidgetKind::item_slot: return widget.drag_role != none && (holds_any || !widget.image);
    default: return true;
    }
}

bool is_valid_tree(const WidgetTree& tree) {
    int outer = none;
    for (int index = 0; index < tree.size(); outer = index++) {
        while (!tree.holds(outer, index)) outer = tree[outer].parent;
        if (!is_valid_widget(tree, index, outer)) return false;
    }
    return true;
}

bool is_valid(const UiState& state) {
    const WidgetTree& tree = state.shown;
    bool valid = is_valid_tree(tree);
    const auto expect_widgets = [&](std::initializer_list<int> indices) {
        for (const int index : indices) valid = valid && is_index_or_none(index, tree.widgets.size());
    };
    each_focus(state, [&](const FocusState& focus) {
        expect_widgets({focus.focus, focus.covered, focus.pressed, focus.explained});
        const Action repeated = focus.repeat.action;
        valid = valid && is_owner(focus.player) && is_player(focus.last_player) && is_player(focus.pointed_by) &&
                is_player(focus.repeat.player) && (focus.focus != none || !focus.editing) &&
                (repeated.name.empty() || std::ranges::count(navigation_keys, repeated, &NavigationKey::action) > 0);
    });
    each_pointer(state, [&](const PointerState& pointer) {
        expect_widgets({pointer.dragged, pointer.touched});
        valid = valid && is_player(pointer.player) && is_player(pointer.dragging_player);
    });
    return valid && std::ranges::all_of(state.carries, [&](const Carry& carry) {
               return is_player(carry.player) && is_index(carry.source, tree.widgets.size()) &&
                      tree[carry.source].drag_role != none;
           });
}

} // namespace

bool discard_damaged_widgets(World& world) {
    if (is_valid(std::as_const(world).get<UiState>())) return false;
    world.get<UiState>() = {};
    return true;
}

} // namespace reprise::widgets
