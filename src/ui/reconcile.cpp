#include "ui/carrying.hpp"
#include "ui/editing.hpp"
#include "ui/layout.hpp"
#include "ui/navigation.hpp"
#include "ui/players.hpp"
#include "ui/popups.hpp"
#include "ui/scrolling.hpp"
#include "ui/ui_builder.hpp"

#include <array>
#include <cstdlib>
#include <utility>

namespace reprise::widgets {
namespace {

/// Finds a widget again after the screen was described anew. Widgets have no ids, so it goes by their text and by
/// their rank among their peers: the controls of the same page and owner, or its lists, or all else on it.
class WidgetMatcher {
public:
    WidgetMatcher(const WidgetTree& before, const WidgetTree& after) : before_(before), after_(after) {}

    /// While the peers are as many as before, a widget keeps its rank, even if its text changes. Otherwise it is the
    /// nearest with its text.
    int same_as(int old) const {
        if (old == none) return none;
        const UiWidget& was = before_[old];
        const bool as_many = count_peers(before_, was, before_.size()) == count_peers(after_, was, after_.size());
        const int in_place = as_many ? nearest_in_rank(old, [](const UiWidget&) { return true; }) : none;
        if (in_place != none && after_[in_place].kind == was.kind) return in_place;
        return nearest_in_rank(old, [&](const UiWidget& widget) {
            return widget.kind == was.kind && after_.text(widget.text) == before_.text(was.text);
        });
    }

    /// What takes the focus over from a control that is gone.
    int replacement_for(int old) const {
        if (old == none) return none;
        const int peer = nearest_in_rank(old, [](const UiWidget& widget) { return widget.focusable; });
        return peer != none ? peer : nearest_row(old);
    }

private:
    static bool are_peers(const UiWidget& a, const UiWidget& b) {
        return a.page == b.page && a.player == b.player && a.is_control() == b.is_control() &&
               (a.kind == WidgetKind::list) == (b.kind == WidgetKind::list);
    }

    static int count_peers(const WidgetTree& tree, const UiWidget& widget, int end) {
        int count = 0;
        for (int index = 0; index < end; ++index) count += are_peers(tree[index], widget);
        return count;
    }

    int nearest_in_rank(int old, FunctionRef<bool(const UiWidget&)> fits) const {
        const int old_rank = count_peers(before_, before_[old], old);
        int nearest = none, nearest_distance = 0;
        for (int index = 0, rank = 0; index < after_.size(); ++index) {
            if (!are_peers(after_[index], before_[old])) continue;
            const int distance = std::abs(rank++ - old_rank);
            if (fits(after_[index]) && (nearest == none || distance < nearest_distance)) {
                nearest = index;
                nearest_distance = distance;
            }
        }
        return nearest;
    }

    /// Each row of a virtual list is a page, so a control there may have no peer left.
    int nearest_row(int old) const {
        const int list = same_as(virtual_list_of(before_, old));
        if (list == none) return none;
        const auto rows_apart = [&](int index) {
            return std::abs(after_[index].rows.number - before_[old].rows.number);
        };
        int nearest = none;
        for (int index = list + 1; index < after_[list].end; ++index) {
            if (!after_[index].focusable || after_[index].stacking.hidden) continue;
            if (nearest == none || rows_apart(index) < rows_apart(nearest)) nearest = index;
        }
        return nearest;
    }

    const WidgetTree& before_;
    const WidgetTree& after_;
};

/// Carries over how far lists are scrolled, and which popups are open. A virtual list has seen to that itself.
void keep_lists(const WidgetTree& before, WidgetTree& after) {
    for (int old = 0; old < before.size(); ++old) {
        const UiWidget& was = before[old];
        if (was.kind != WidgetKind::list || was.is_virtual_list() || was.stacking.hidden) continue;
        const bool is_popup = was.stacking.level == WidgetLevel::popup;
        const int list = was.scroll > 0 || is_popup ? WidgetMatcher{before, after}.same_as(old) : none;
        if (list == none || after[list].is_virtual_list()) continue;
        scroll_to(after, list, was.scroll);
        if (after[list].stacking.level == WidgetLevel::popup) set_open(after, after[list].parent, true);
    }
}

/// Gives a focus to each player who has widgets, and to no other.
void match_owners(UiState& state) {
    std::array<bool, max_players> has_widgets{};
    for (const UiWidget& widget : state.shown.widgets) {
        if (widget.player != everyone) has_widgets[widget.player] = true;
    }
    for (int player = 0; player < max_players; ++player) {
        if (!has_widgets[player]) {
            std::erase_if(state.own_focuses, [&](const FocusState& own) { return own.player == player; });
        } else if (focus_of(state, player).player != player) {
            state.own_focuses.push_back({player});
        }
    }
}

void keep_focus(const World& world, const WidgetMatcher& matcher, WidgetTree& tree, FocusState& state) {
    int same = matcher.same_as(state.focus);
    state.covered = matcher.same_as(state.covered);
    if (state.covered != none && !tree[state.covered].stacking.blocked) {
        same = std::exchange(state.covered, none);
        state.editing = false;
    }
    if (same != none && tree[same].stacking.blocked) {
        if (state.covered == none) state.covered = same;
    } else if (same != none && (tree[same].focusable || state.editing)) {
        state.focus = same;
        state.editing = state.editing && tree[same].enabled;
        return;
    }
    const int replacement = matcher.replacement_for(state.focus);
    state.focus = replacement != none ? replacement : first_focus(tree, state.player);
    state.editing = false;
    // A player's keys go to a menu of their own when it opens.
    if (replacement == none) state.on_shared = false;
    if (state.focus == none) return;
    state.focus_moved = world.run_tick();
    ensure_visible(tree, state.focus);
}

void keep_caret(const World& world, const WidgetTree& tree, FocusState& state) {
    if (!state.editing) {
        set_selection(state, {});
        return;
    }
    const std::string_view text = tree.text(tree[state.focus].value);
    set_selection(state, selection_of(state, text));
    state.text_scroll = FieldLine{world, tree[state.focus], text}.scroll_to_caret(state.caret, state.text_scroll);
}

int tooltip_widget(const UiState& state, const FocusState& focus) {
    const PointerState& pointer = pointer_of(state, focus.pointed_by);
    for (const Carry& carry : state.carries) {
        if (&key_focus_of(state, carry.player) == &focus) return none;
    }
    if (pointer.dragged != none && (focus.pointing || focus.player == everyone)) return none;
    const int focused = focus.on_shared ? none : focus.focus;
    const int index = focus.pointing ? tooltip_widget_at(state.shown, pointer.pointer) : focused;
    const bool has_one = index != none && !state.shown[index].tooltip.empty();
    return has_one && state.shown[index].player == focus.player ? index : none;
}

void keep_tooltip(const World& world, const WidgetMatcher& matcher, const UiState& state, FocusState& focus) {
    const int explained = tooltip_widget(state, focus);
    if (explained != matcher.same_as(focus.explained)) {
        focus.tooltip_due = world.run_tick() + theme_of(world).tooltip_delay;
    }
    focus.explained = explained;
}

void keep_drag(const WidgetMatcher& matcher, const WidgetTree& tree, PointerState& pointer) {
    pointer.dragged = matcher.same_as(pointer.dragged);
    pointer.touched = matcher.same_as(pointer.touched);
    if (pointer.dragged == none || tree[pointer.dragged].stacking.blocked) pointer.let_go();
}

/// Whether reconciling the very widgets that are shown would change nothing.
bool is_unchanged(const UiState& state) {
    bool unchanged = true;
    each_focus(state, [&](const FocusState& one) {
        const bool keeps_focus =
            one.focus == none ? first_focus(state.shown, one.player) == none : state.shown[one.focus].focusable;
        unchanged = unchanged && keeps_focus && !one.editing && one.caret == 0 && one.selected == 0 &&
                    one.pressed == none && one.explained == tooltip_widget(state, one);
    });
    return unchanged;
}

int control_of(const WidgetTree& tree, const WidgetUsed& used) {
    for (int index = 0, seen = 0; index < tree.size(); ++index) {
        if (tree.is_control_with(index, ControlKey::of(used)) && seen++ == used.occurrence) return index;
    }
    return none;
}

} // namespace

void finish_use(World& world, const WidgetUsed& used) {
    if (used.game_wide != is_game_wide(world)) return;
    PendingWidgets& pending = detail::scratch<PendingWidgets>(world);
    if (!pending.found) {
        const WidgetTree& shown = std::as_const(world).get<UiState>().shown;
        const int same = WidgetMatcher{shown, pending.tree}.same_as(control_of(shown, used));
        const std::string_view text = same != none ? pending.tree.text(pending.tree[same].text) : used.widget;
        // With other words it is another control, which the player has not seen.
        if (text != used.widget && words_of(text) == words_of(used.widget)) {
            WidgetUsed again = used;
            again.widget = text;
            again.occurrence = pending.tree.occurrence_of(same);
            world.send(std::move(again));
        }
    }
    pending.clear();
}

void reconcile(World& world) {
    const UiState& old = std::as_const(world).get<UiState>();
    PendingWidgets& pending = detail::scratch<PendingWidgets>(world);
    if (pending.tree.widgets.empty() && old.shown.widgets.empty()) return;
    pending.tree.rich_texts.resize(pending.rich_text_count);
    // With no widgets, what the scratch memory still holds must not enter the state.
    if (pending.tree.widgets.empty()) pending.tree.language.reset();
    keep_lists(old.shown, pending.tree);
    block_under_modals(pending.tree);
    if (pending.tree == old.shown && is_unchanged(old)) return pending.clear();

    UiState& state = world.get<UiState>();
    // A pointer that merely lies where a widget appears has not pointed at it.
    if (state.shown.widgets.empty()) {
        update_pointers(world, state);
        state.shared_focus.pointing = false;
    }

    std::swap(state.shown, pending.tree);
    const WidgetMatcher matcher{pending.tree, state.shown};
    match_owners(state);
    each_pointer(state, [&](PointerState& pointer) { keep_drag(matcher, state.shown, pointer); });
    keep_carries(pending.tree, state);
    std::erase_if(state.later_presses, [&](const WidgetUsed& queued) {
        const int control = matcher.same_as(control_of(pending.tree, queued));
        return control != none && state.shown[control].stacking.blocked;
    });
    each_focus(state, [&](FocusState& focus) {
        keep_focus(world, matcher, state.shown, focus);
        if (state.shared_focus.focus == none) focus.on_shared = false;
        keep_caret(world, state.shown, focus);
        focus.pressed = world.run_tick() < focus.pressed_until ? matcher.same_as(focus.pressed) : none;
        keep_tooltip(world, matcher, state, focus);
    });
    match_popups(state);
    pending.clear();
}

} // namespace reprise::widgets
