#include "ui/carrying.hpp"
#include "ui/editing.hpp"
#include "ui/input.hpp"
#include "ui/internal.hpp"
#include "ui/navigation.hpp"
#include "ui/popups.hpp"
#include "ui/scrolling.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <array>

namespace reprise::widgets {
namespace {

struct TypingKey {
    Action action;
    std::string_view characters;
};
constexpr TypingKey typing_keys[] = {
    {actions::up, "wW"}, {actions::left, "aA"}, {actions::down, "sS"}, {actions::right, "dD"}, {actions::confirm, " "}};

/// It stays in one place while the player's keys go back and forth between their own widgets and the shared ones.
KeyRepeat& repeat_of(UiState& state, int player) { return focus_of(state, player).repeat; }

} // namespace

void WidgetInput::type_all() {
    // The text that players share goes to the first who takes it.
    const int typist = focused_text_field(world_).value_or(FocusedField{}).player;
    type(0);
    if (typist != 0) type(typist);
    for (int player = 1; player < max_players; ++player) {
        if (player != typist) type(player);
    }
}

void WidgetInput::type(int player) {
    FocusState& focus = key_focus_of(state_, player);
    const Input input = world_.input(player);
    const std::string_view text = detail::InputState::peek_text(input);
    const std::span<const TextEdit> edits = input.edits();
    if ((text.empty() && edits.empty()) || !is_on_text_field(tree_, focus)) return;
    if (player == 0) typed_ = text;
    if (!text.empty()) detail::swallow_text(world_, player);
    detail::swallow_edits(world_, player);

    // The space bar opens the field, and no more.
    const bool only_opens = !focus.editing && text == " " && edits.empty();
    if (!focus.editing) edit_at(focus, static_cast<int>(tree_[focus.focus].value.size), player);
    focus.caret_moved = now_;
    if (!only_opens) {
        use(focus.focus, {.player = player, .typed = std::string{text}, .edits = {edits.begin(), edits.end()}});
    }
    KeyRepeat& repeat = repeat_of(state_, player);
    if (!world_.input(repeat.player).has_gamepad()) repeat = {};
}

/// Whether a player gave this command. A key that types is not also a command: in a window such keys never become
/// actions, but a script or a recording may have both, so their default bindings are ignored here.
bool WidgetInput::is_commanded(Action action, int player) const {
    if (!world_.input(player).pressed(action)) return false;
    const auto is_typed = [&](const TypingKey& key) {
        return key.action == action && typed_.find_first_of(key.characters) != typed_.npos;
    };
    return player != 0 || std::ranges::none_of(typing_keys, is_typed);
}

void WidgetInput::press_all_keys() {
    std::array<bool, max_players> was_editing{};
    for (int player = 0; player < max_players; ++player) {
        const FocusState& focus = key_focus_of(state_, player);
        was_editing[player] = focus.editing || (!typed_.empty() && &focus == &key_focus_of(state_, 0));
    }
    for (int player = 0; player < max_players; ++player) press_keys(player);
    each_focus(state_, [&](FocusState& focus) { repeat_key(focus.repeat); });
    for (int player = 0; player < max_players; ++player) {
        if (was_editing[player]) swallow_keys(player);
    }
}

void WidgetInput::press_keys(int player) {
    if (key_focus_of(state_, player).focus == none) return cancel(player);
    for (const NavigationKey& direction : navigation_keys) {
        if (!is_commanded(direction.action, player)) continue;
        take(direction.action, player);
        repeat_of(state_, player) = {direction.action, player, now_ + std::max(theme_.repeat_delay, 1)};
        navigate(direction, player, true);
    }
    if (is_commanded(actions::confirm, player)) confirm(player);
    cancel(player);
}

void WidgetInput::cancel(int player) {
    if (!is_commanded(actions::cancel, player)) return;
    FocusState& focus = key_focus_of(state_, player);
    focus.editing = false;
    if (const Carry* carry = carry_of(state_, player)) {
        take(actions::cancel, player);
        put_back(*carry, actions::cancel);
    } else if (const int dropdown = open_dropdown(tree_, focus); dropdown != none) {
        take(actions::cancel, player);
        move_focus(dropdown, player);
    }
}

void WidgetInput::repeat_key(KeyRepeat& repeat) {
    if (repeat.action.name.empty()) return;
    const Input input = detail::raw_input(world_, repeat.player);
    // Past its due tick, this scene was without input for a while, and the key may be held for another reason.
    if (key_focus_of(state_, repeat.player).focus == none || !input.held(repeat.action) || now_ > repeat.due) {
        repeat = {};
    } else if (now_ == repeat.due) {
        repeat.due = now_ + std::max(theme_.repeat_interval, 1);
        navigate(*std::ranges::find(navigation_keys, repeat.action, &NavigationKey::action), repeat.player, false);
    }
}

void WidgetInput::navigate(const NavigationKey& direction, int player, bool may_wrap) {
    FocusState& focus = key_focus_of(state_, player);
    focus.pointing = false;
    const int from = focus.focus;
    const UiWidget& widget = tree_[from];
    const bool sideways = direction.step.x != 0;
    Carry* carry = carry_of(state_, player);
    if (carry && carry->beyond != Vec2{}) {
        if (direction.step != carry->beyond) carry->beyond = {};
    } else if (focus.editing && sideways) {
        const std::string_view text = tree_.text(widget.value);
        edit_at(focus, caret_beside(world_, widget, text, selection_of(focus, text), direction.step.x > 0), player);
    } else if (focus.editing && world_.input(player).has_gamepad()) {
        edit_at(focus, focus.caret, player);
        use(from, {.action = direction.action, .player = player});
    } else if (widget.kind == WidgetKind::slider && sideways && widget.enabled && !carry) {
        use(from, {.action = direction.action, .player = player});
    } else if (widget.kind != WidgetKind::list || !scroll_lines(from, direction.step.y)) {
        int next = neighbour(tree_, from, direction.step, player);
        if (scroll_to_more_rows(tree_, from, next, direction.step)) return;
        if (next == none && may_wrap && carry && !carry->by_pointer) {
            carry->beyond = direction.step;
            play_sound(world_, theme_.move_sound);
        } else if (next == none && may_wrap) {
            next = wrap_around(tree_, from, direction.step, player);
        }
        if (next != none) move_focus(next, player);
        key_focus_of(state_, player).pointing = false;
        ensure_visible(tree_, next != none ? next : from);
    }
}

void WidgetInput::confirm(int player) {
    FocusState& focus = key_focus_of(state_, player);
    const UiWidget& widget = tree_[focus.focus];
    if (!widget.is_control() && !carry_of(state_, player)) return;
    take(actions::confirm, player);
    focus.pointing = false;
    if (confirm_item(focus.focus, player)) return;
    if (is_on_text_field(tree_, focus) && !focus.editing) {
        edit_at(focus, static_cast<int>(widget.value.size), player);
    } else if (widget.kind != WidgetKind::slider) {
        focus.editing = false;
        press(focus.focus, {.action = actions::confirm, .player = player});
    }
}

void WidgetInput::swallow_keys(int player) {
    const Input input = world_.input(player);
    for (const ActionInfo& info : detail::actions_of(world_)) {
        if (info.action != actions::click && (input.pressed(info.action) || input.vector(info.action) != Vec2{})) {
            detail::swallow(world_, info.action, player);
        }
    }
}

} // namespace reprise::widgets
