#include "ui/input.hpp"

#include "ui/metrics.hpp"
#include "ui/popups.hpp"
#include "ui/scrolling.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise::widgets {
namespace {

constexpr Tick pressed_look_ticks = 6;

bool is_built_in(Action action) {
    using namespace actions;
    constexpr Action built_in[] = {left, right, up, down, confirm, cancel, pause, click};
    return std::ranges::find(built_in, action) != std::end(built_in);
}

bool is_dragging(const UiState& state) {
    bool dragging = false;
    each_pointer(state, [&](const PointerState& pointer) { dragging = dragging || pointer.dragged != none; });
    return dragging;
}

bool is_player_idle(const Input& input, const UiState& state, int player) {
    if (input.pressed(actions::click) || input.scroll().y != 0) return false;
    if (input.has_own_pointer()) {
        const PointerState& known = pointer_of(state, player);
        if (known.player != player || known.pointer != input.pointer()) return false;
    }
    if (key_focus_of(state, player).focus == none) return true;
    if (input.pressed(actions::confirm) || !input.edits().empty()) return false;
    if (input.pressed(actions::cancel) && open_dropdown(state.shown, key_focus_of(state, player)) != none) return false;
    for (const NavigationKey& direction : navigation_keys) {
        if (input.pressed(direction.action)) return false;
    }
    return detail::InputState::peek_text(input).empty();
}

/// Whether a `WidgetInput` would find nothing to do.
bool is_idle(const World& world, const UiState& state) {
    bool idle = state.later_presses.empty() && state.carries.empty() && !is_dragging(state);
    each_focus(state, [&](const FocusState& one) { idle = idle && !one.editing && one.repeat.action.name.empty(); });
    for (int player = 0; idle && player < max_players; ++player) {
        idle = is_player_idle(world.input(player), state, player);
    }
    return idle;
}

} // namespace

void WidgetInput::run() {
    send_later_press();
    move_pointers();
    // Text goes to the field that has the focus, unless this tick's click picks a field or a place for the caret.
    bool clicks_first = false;
    for (int player = 0; player < max_players; ++player) {
        carry_with_pointer(player);
        scroll_wheel(player);
        clicks_first = clicks_first || clicks_text_field(player);
    }
    if (!clicks_first) type_all();
    for (int player = 0; player < max_players; ++player) {
        if (world_.input(player).pressed(actions::click)) click(player);
    }
    if (clicks_first) type_all();
    press_all_keys();
}

bool WidgetInput::give_focus(int index, int player) {
    const int owner = tree_[index].player;
    if (owner != everyone) player = owner;
    FocusState& focus = focus_of(state_, owner);
    FocusState& before = key_focus_of(state_, player);
    if (&before == &focus && focus.focus == index) return false;

    if (focus.focus != index) focus.editing = false;
    if (&before != &focus && before.player != everyone) before.editing = false;
    if (FocusState& own = focus_of(state_, player); own.player == player) own.on_shared = owner == everyone;
    focus.focus = index;
    focus.focus_moved = now_;
    focus.last_player = player;
    match_popups(state_);
    return true;
}

void WidgetInput::move_focus(int index, int player) {
    if (give_focus(index, player)) play_sound(world_, theme_.move_sound);
}

void WidgetInput::edit_at(FocusState& focus, int caret, int player) const {
    if (!std::exchange(focus.editing, true)) focus.text_scroll = 0;
    focus.caret = caret;
    focus.selected = 0;
    focus.caret_moved = now_;
    focus.last_player = player;
}

bool WidgetInput::scroll_lines(int list, float lines) {
    return scroll_to(tree_, list, tree_[list].scroll + lines * metrics_.line_height());
}

void WidgetInput::take(Action action, int player) {
    detail::swallow(world_, action, player);
    for (const ActionInfo& info : detail::actions_of(world_)) {
        if (world_.input(player).pressed(info.action) && !is_built_in(info.action)) {
            detail::swallow(world_, info.action, player);
        }
    }
}

void WidgetInput::open_popup(int dropdown, int player) {
    const int first = dropdown + 2;
    if (first == tree_[dropdown].end) return;
    int chosen = first;
    for (int choice = first; choice < tree_[dropdown].end; ++choice) {
        if (tree_[choice].amount > 0) chosen = choice;
    }
    give_focus(chosen, player);
    ensure_visible(tree_, chosen);
}

void WidgetInput::press(int control, WidgetUsed how, EventId cause) {
    // Two players who confirm at once press the control once.
    if (std::ranges::count(pressed_, control) > 0) return;
    if (!tree_[control].enabled) {
        play_sound(world_, theme_.refuse_sound);
        return;
    }
    pressed_.push_back(control);
    FocusState& focus = focus_of(state_, tree_[control].player);
    focus.pressed = control;
    focus.pressed_until = now_ + pressed_look_ticks;
    if (tree_[control].kind == WidgetKind::dropdown) {
        open_popup(control, how.player);
        if (open_dropdown(tree_, focus) == control) pressed_.push_back(focus.focus);
    }
    if (tree_[control].kind == WidgetKind::choice) {
        const int dropdown = tree_[tree_[control].parent].parent;
        give_focus(dropdown, how.player);
        pressed_.push_back(dropdown);
    }
    // A second press would be judged before the first one's events had come: one coin would buy twice.
    if (std::exchange(has_pressed_, true)) {
        state_.later_presses.push_back(use_of(control, std::move(how)));
    } else {
        use(control, std::move(how), cause);
    }
}

void WidgetInput::send_later_press() {
    if (state_.later_presses.empty()) return;
    has_pressed_ = true;
    world_.send(std::move(state_.later_presses.front()));
    state_.later_presses.erase(state_.later_presses.begin());
}

WidgetUsed WidgetInput::use_of(int control, WidgetUsed used) const {
    const ControlKey key = tree_.key_of(tree_[control]);
    used.widget = key.text;
    if (key.row != none) used.row = key.row;
    used.list = key.row_list;
    used.slot = key.slot;
    used.game_wide = is_game_wide(world_);
    used.occurrence = tree_.occurrence_of(control);
    if (key.player != everyone) used.owner = key.player;
    return used;
}

void WidgetInput::use(int control, WidgetUsed how, EventId cause) {
    WidgetUsed used = use_of(control, std::move(how));
    const Input input = detail::raw_input(world_, used.player);
    if (used.action.name.empty() || cause != 0) {
        world_.send(std::move(used), {.cause = cause});
    } else if (input.pressed(used.action)) {
        // The press has no event yet that could be the cause.
        state_.uses.value.push_back(std::move(used));
    } else {
        const bool is_lift = used.action == actions::click && !input.held(actions::click);
        const EventId press = is_lift ? pointer_of(state_, used.player).touch : input.press_of(used.action);
        world_.send(std::move(used), {.cause = press});
    }
}

void take_input(World& world) {
    const UiState& state = std::as_const(world).get<UiState>();
    // Only a tick that threw leaves any.
    if (!state.uses.value.empty()) world.get<UiState>().uses.value.clear();
    const bool is_live = !state.shown.widgets.empty() && detail::gets_input(world);
    if (!is_live && !state.later_presses.empty()) world.get<UiState>().later_presses.clear();
    if (is_live) {
        if (!is_idle(world, state)) WidgetInput{world, world.get<UiState>()}.run();
    } else if (is_dragging(state)) {
        each_pointer(world.get<UiState>(), [](PointerState& pointer) { pointer.let_go(); });
    }
}

void send_uses(World& world, const detail::ActionSwallowed& press) {
    const UiState& state = std::as_const(world).get<UiState>();
    if (press.action == actions::click && pointer_of(state, press.player).touched != none) {
        pointer_of(world.get<UiState>(), press.player).touch = world.event().id;
    }
    if (state.uses.value.empty()) return;
    std::erase_if(world.get<UiState>().uses.value, [&](const WidgetUsed& used) {
        const bool is_cause = used.action == press.action && used.player == press.player;
        if (is_cause) world.send(used);
        return is_cause;
    });
}

} // namespace reprise::widgets
