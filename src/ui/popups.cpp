#include "ui/popups.hpp"

#include "ui/players.hpp"

#include <array>

namespace reprise::widgets {

int open_dropdown(const WidgetTree& tree, const FocusState& focus) {
    if (focus.focus == none || tree[focus.focus].kind != WidgetKind::choice) return none;
    return tree[tree[focus.focus].parent].parent;
}

void set_open(WidgetTree& tree, int dropdown, bool open) {
    for (int index = dropdown + 1; index < tree[dropdown].end; ++index) tree[index].stacking.hidden = !open;
}

void match_popups(UiState& state) {
    WidgetTree& tree = state.shown;
    for (int index = 0; index < tree.size(); ++index) {
        if (tree[index].kind != WidgetKind::dropdown) continue;
        set_open(tree, index, open_dropdown(tree, focus_of(state, tree[index].player)) == index);
    }
}

void block_under_modals(WidgetTree& tree) {
    // For all players, and then for each.
    std::array<int, max_players + 1> last_modal{};
    last_modal.fill(none);
    for (int index = 0; index < tree.size(); ++index) {
        if (tree[index].stacking.modal) last_modal[tree[index].player - everyone] = index;
    }
    for (int index = 0; index < tree.size(); ++index) {
        UiWidget& widget = tree[index];
        const auto is_outside = [&](int modal) { return modal != index && !tree.holds(modal, index); };
        widget.stacking.blocked = is_outside(last_modal[0]) || is_outside(last_modal[widget.player - everyone]);
        if (widget.stacking.blocked) widget.focusable = false;
    }
}

} // namespace reprise::widgets
