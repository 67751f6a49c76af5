#include <reprise/text/measure.hpp>

#include "ui/editing.hpp"
#include "ui/internal.hpp"
#include "ui/layout.hpp"
#include "ui/navigation.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise::widgets {
namespace {

constexpr Tick pressed_look_ticks = 6;
constexpr float lines_per_notch = 2;

struct NavigationKey {
    Action action;
    Vec2 step;
};
constexpr NavigationKey directions[] = {
    {actions::up, {0, -1}}, {actions::down, {0, 1}}, {actions::left, {-1, 0}}, {actions::right, {1, 0}}};

struct TypingKey {
    Action action;
    std::string_view characters;
};
constexpr TypingKey typing_keys[] = {
    {actions::up, "wW"}, {actions::left, "aA"}, {actions::down, "sS"}, {actions::right, "dD"}, {actions::confirm, " "}};

bool is_built_in(Action action) {
    using namespace actions;
    constexpr Action built_in[] = {left, right, up, down, confirm, cancel, pause, click};
    return std::ranges::find(built_in, action) != std::end(built_in);
}

/// Whether a `WidgetInput` would find nothing to do.
bool is_idle(const World& world, const UiState& state) {
    if (!state.later_presses.empty()) return false;
    if (state.editing || state.dragged != none || !state.repeat.action.name.empty()) return false;
    const Input shared = world.input();
    if (shared.pointer() != state.pointer || shared.scroll().y != 0) return false;
    if (!detail::InputState::peek_text(shared).empty()) return false;
    for (int player = 0; player < max_players; ++player) {
        const Input input = world.input(player);
        if (input.pressed(actions::click)) return false;
        if (state.focus == none) continue;
        if (input.pressed(actions::confirm)) return false;
        for (const NavigationKey& direction : directions)
            if (input.pressed(direction.action)) return false;
    }
    return true;
}

/// One tick's input to one scene's widgets.
class WidgetInput {
public:
    WidgetInput(World& world, UiState& state)
        : world_(world), theme_(theme_of(world)), state_(state), tree_(state.shown), now_(world.run_tick()) {}

    void run() {
        send_later_press();
        const bool moved = point();
        drag(moved);
        scroll_wheel();
        // Text goes to the field that has the focus, unless this tick's click picks a field or a place for the caret.
        const int under = solid_at(tree_, state_.pointer);
        const bool clicks_first = under != none && tree_[under].kind == WidgetKind::text_field;
        if (!clicks_first) type();
        for (int player = 0; player < max_players; ++player) {
            if (world_.input(player).pressed(actions::click)) click(player);
        }
        if (clicks_first) type();

        const bool was_editing = state_.editing || !typed_.empty();
        for (int player = 0; player < max_players; ++player) press_keys(player);
        repeat_key();
        if (was_editing) swallow_keys();
    }

private:
    // The pointer

    /// True if it moved.
    bool point() {
        const Vec2 pointer = world_.input().pointer();
        if (pointer == state_.pointer) return false;
        state_.pointer = pointer;
        state_.pointing = true;
        const int under = solid_at(tree_, pointer);
        if (under != none && tree_[under].focusable && !state_.editing && state_.dragged == none) move_focus(under);
        return true;
    }

    void scroll_wheel() {
        const float notches = world_.input().scroll().y;
        const int under = notches != 0 ? solid_at(tree_, state_.pointer) : none;
        if (under == none) return;
        detail::swallow_scroll(world_);
        // A list that is at its end passes the turn on to the list around it.
        int list = tree_[under].kind == WidgetKind::list ? under : tree_[under].list;
        while (list != none && !scroll_lines(list, notches * lines_per_notch)) list = tree_[list].list;
    }

    void click(int player) {
        const int under = solid_at(tree_, state_.pointer);
        if (under != state_.focus) state_.editing = false;
        if (under == none) return;
        take(actions::click, player);
        state_.pointing = true;
        const UiWidget& widget = tree_[under];
        if (widget.focusable || (widget.kind == WidgetKind::text_field && widget.enabled)) state_.focus = under;

        if (widget.kind == WidgetKind::list) {
            grab_scroll_bar(under, player);
        } else if (widget.kind == WidgetKind::slider && widget.enabled) {
            const Rect track = field_of(widget, theme_);
            if (state_.pointer.x >= track.x - knob_size(theme_).x) start_drag(under, player);
        } else if (widget.kind == WidgetKind::text_field && widget.enabled) {
            edit_at(caret_at(world_, under, state_.pointer.x));
        } else if (widget.is_control()) {
            press(under, actions::click, player);
        }
    }

    void grab_scroll_bar(int list, int player) {
        if (max_scroll(tree_[list]) <= 0 || !scroll_track(tree_[list]).grown(1).contains(state_.pointer)) return;
        const Rect thumb = scroll_thumb(tree_[list]);
        const bool on_thumb = state_.pointer.y >= thumb.y && state_.pointer.y < thumb.bottom();
        state_.grip = on_thumb ? state_.pointer.y - thumb.y : thumb.height / 2;
        start_drag(list, player);
    }

    void start_drag(int index, int player) {
        state_.dragged = index;
        state_.dragging_player = player;
        follow_pointer();
    }

    void drag(bool moved) {
        if (state_.dragged == none) return;
        const Input input = detail::raw_input(world_, state_.dragging_player);
        const bool goes_on = !input.pressed(actions::click) && tree_[state_.dragged].enabled;
        if (goes_on && moved && (input.held(actions::click) || input.released(actions::click))) follow_pointer();
        if (!goes_on || !input.held(actions::click)) state_.dragged = none;
    }

    void follow_pointer() {
        const UiWidget& widget = tree_[state_.dragged];
        if (widget.kind == WidgetKind::list) {
            const float travel = std::max(widget.area.height - scroll_thumb(widget).height, 1.0f);
            const float along = (state_.pointer.y - state_.grip - widget.area.y) / travel;
            scroll_to(tree_, state_.dragged, along * max_scroll(widget));
        } else {
            const Rect track = field_of(widget, theme_);
            const float knob = knob_size(theme_).x;
            const float along = (state_.pointer.x - track.x - knob / 2) / std::max(track.width - knob, 1.0f);
            use(state_.dragged,
                {.action = actions::click, .player = state_.dragging_player, .along = std::clamp(along, 0.0f, 1.0f)});
        }
    }

    // Keys and gamepads

    void type() {
        const std::string_view text = detail::InputState::peek_text(world_.input());
        if (text.empty() || !focused_text_field(world_)) return;
        typed_ = text;
        // The space bar opens the field, and no more.
        const bool only_opens = !state_.editing && text == " ";
        edit_at(state_.editing ? state_.caret : end_of_text());
        detail::swallow_text(world_);
        if (!only_opens) use(state_.focus, {.typed = std::string{text}});
        if (!world_.input(state_.repeat.player).has_gamepad()) state_.repeat = {};
    }

    /// Whether a player gave this command. A key that types is not also a command: in a window such keys never become
    /// actions, but a script or a recording may have both, so their default bindings are ignored here.
    bool is_commanded(Action action, int player) const {
        if (!world_.input(player).pressed(action)) return false;
        const auto is_typed = [&](const TypingKey& key) {
            return key.action == action && typed_.find_first_of(key.characters) != typed_.npos;
        };
        return player != 0 || std::ranges::none_of(typing_keys, is_typed);
    }

    void press_keys(int player) {
        if (state_.focus == none) return;
        for (const NavigationKey& direction : directions) {
            if (!is_commanded(direction.action, player)) continue;
            take(direction.action, player);
            state_.repeat = {direction.action, player, now_ + std::max(theme_.repeat_delay, 1)};
            navigate(direction, player, true);
        }
        if (is_commanded(actions::confirm, player)) confirm(player);
        if (is_commanded(actions::cancel, player)) state_.editing = false;
    }

    void repeat_key() {
        KeyRepeat& repeat = state_.repeat;
        if (repeat.action.name.empty()) return;
        const Input input = detail::raw_input(world_, repeat.player);
        // Past its due tick, this scene was without input for a while, and the key may be held for another reason.
        if (state_.focus == none || !input.held(repeat.action) || now_ > repeat.due) {
            repeat = {};
        } else if (now_ == repeat.due) {
            repeat.due = now_ + std::max(theme_.repeat_interval, 1);
            navigate(*std::ranges::find(directions, repeat.action, &NavigationKey::action), repeat.player, false);
        }
    }

    void navigate(const NavigationKey& direction, int player, bool may_wrap) {
        state_.pointing = false;
        const int focus = state_.focus;
        const bool sideways = direction.step.x != 0;
        if (state_.editing && sideways) {
            const std::string_view text = tree_.text(tree_[focus].value);
            edit_at(direction.step.x < 0 ? caret_before(text, state_.caret) : caret_after(text, state_.caret));
        } else if (state_.editing && world_.input(player).has_gamepad()) {
            edit_at(state_.caret);
            use(focus, {.action = direction.action, .player = player});
        } else if (is_focus(WidgetKind::slider) && sideways && tree_[focus].enabled) {
            use(focus, {.action = direction.action, .player = player});
        } else if (!is_focus(WidgetKind::list) || !scroll_lines(focus, direction.step.y)) {
            int next = neighbour(tree_, focus, direction.step);
            if (next == none && may_wrap) next = wrap_around(tree_, focus, direction.step);
            if (next != none) move_focus(next);
            ensure_visible(tree_, state_.focus);
        }
    }

    void confirm(int player) {
        const UiWidget& widget = tree_[state_.focus];
        if (!widget.is_control()) return;
        take(actions::confirm, player);
        state_.pointing = false;
        if (widget.kind == WidgetKind::text_field && widget.enabled && !state_.editing) {
            edit_at(end_of_text());
        } else if (widget.kind != WidgetKind::slider) {
            state_.editing = false;
            press(state_.focus, actions::confirm, player);
        }
    }

    void swallow_keys() {
        for (const ActionInfo& info : detail::actions_of(world_)) {
            for (int player = 0; player < max_players && info.action != actions::click; ++player) {
                const Input input = world_.input(player);
                if (input.pressed(info.action) || input.vector(info.action) != Vec2{}) {
                    detail::swallow(world_, info.action, player);
                }
            }
        }
    }

    // What both do

    bool is_focus(WidgetKind kind) const { return state_.focus != none && tree_[state_.focus].kind == kind; }
    int end_of_text() const { return static_cast<int>(tree_[state_.focus].value.size); }

    void move_focus(int index) {
        if (index == state_.focus) return;
        state_.focus = index;
        state_.editing = false;
        play_sound(world_, theme_.move_sound);
    }

    void edit_at(int caret) {
        state_.editing = true;
        state_.caret = caret;
        state_.caret_moved = now_;
    }

    bool scroll_lines(int list, float lines) {
        const float line = measure_text(world_.assets(), {}, theme_.text).y;
        return scroll_to(tree_, list, tree_[list].scroll + lines * line);
    }

    /// Hides a press from the game, and with it the game's own actions that began on this tick: one mouse button may
    /// well be both `click` and `attack`.
    void take(Action action, int player) {
        detail::swallow(world_, action, player);
        for (const ActionInfo& info : detail::actions_of(world_)) {
            if (world_.input(player).pressed(info.action) && !is_built_in(info.action)) {
                detail::swallow(world_, info.action, player);
            }
        }
    }

    void press(int control, Action action, int player) {
        // Two players who confirm at once press the control once.
        if (control == last_pressed_) return;
        if (!tree_[control].enabled) {
            play_sound(world_, theme_.refuse_sound);
            return;
        }
        state_.pressed = last_pressed_ = control;
        state_.pressed_until = now_ + pressed_look_ticks;
        // A second press would be judged before the first one's events had come: one coin would buy twice.
        if (std::exchange(has_pressed_, true)) {
            state_.later_presses.push_back(use_of(control, {.action = action, .player = player}));
        } else {
            use(control, {.action = action, .player = player});
        }
    }

    void send_later_press() {
        if (state_.later_presses.empty()) return;
        has_pressed_ = true;
        world_.send(std::move(state_.later_presses.front()));
        state_.later_presses.erase(state_.later_presses.begin());
    }

    WidgetUsed use_of(int control, WidgetUsed used) const {
        used.widget = tree_.text(tree_[control].text);
        used.game_wide = is_game_wide(world_);
        used.occurrence = tree_.occurrence_of(control);
        return used;
    }

    void use(int control, WidgetUsed how) {
        WidgetUsed used = use_of(control, std::move(how));
        const Input input = detail::raw_input(world_, used.player);
        if (used.action.name.empty()) {
            world_.send(std::move(used));
        } else if (input.pressed(used.action)) {
            // The press has no event yet that could be the cause.
            state_.uses.value.push_back(std::move(used));
        } else {
            const EventId press = input.press_of(used.action);
            world_.send(std::move(used), {.cause = press});
        }
    }

    World& world_;
    const Theme& theme_;
    UiState& state_;
    WidgetTree& tree_;
    Tick now_;
    std::string_view typed_; ///< What a text field took on this tick.
    bool has_pressed_ = false;
    int last_pressed_ = none;
};

} // namespace

std::optional<FocusedField> focused_text_field(const World& world) {
    const UiState* state = world.try_get<UiState>();
    if (!state || state->focus == none) return std::nullopt;
    const UiWidget& widget = state->shown[state->focus];
    if (widget.kind != WidgetKind::text_field || !widget.enabled) return std::nullopt;
    return FocusedField{.area = widget.area};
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

void take_input(World& world) {
    const UiState& state = std::as_const(world).get<UiState>();
    // Only a tick that threw leaves any.
    if (!state.uses.value.empty()) world.get<UiState>().uses.value.clear();
    const bool is_live = !state.shown.widgets.empty() && detail::gets_input(world);
    if (!is_live && !state.later_presses.empty()) world.get<UiState>().later_presses.clear();
    if (is_live) {
        if (!is_idle(world, state)) WidgetInput{world, world.get<UiState>()}.run();
    } else if (state.dragged != none) {
        world.get<UiState>().dragged = none;
    }
}

void send_uses(World& world, const detail::ActionSwallowed& press) {
    if (std::as_const(world).get<UiState>().uses.value.empty()) return;
    std::erase_if(world.get<UiState>().uses.value, [&](const WidgetUsed& used) {
        const bool is_cause = used.action == press.action && used.player == press.player;
        if (is_cause) world.send(used);
        return is_cause;
    });
}

} // namespace reprise::widgets
