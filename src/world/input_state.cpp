#include "world/input_state.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace reprise::detail {
namespace {

void check_player(int player) {
    if (player < 0 || player >= max_players)
        fail("there is no player {}: they count from 0 to {}", player, max_players - 1);
}

void check_finite(Vec2 value, std::string_view what) {
    if (!std::isfinite(value.x) || !std::isfinite(value.y))
        fail("the input gives {} the value {}, {}", what, value.x, value.y);
}

void check_player_input(const PlayerInput& input) {
    check_player(input.player);
    check_finite(input.pointer.value_or(Vec2{}), "a pointer");
    check_finite(input.scroll, "a wheel");
    if (input.device > InputDevice::nintendo) fail("the input names no known device");
    if (std::ranges::any_of(input.edits, [](TextEdit edit) { return edit > TextEdit::cut; }))
        fail("the input names no known text edit");
}

void announce_window(WindowChange change, World& game_wide) {
    switch (change) {
    case WindowChange::focus_lost: game_wide.send(WindowFocusLost{}); break;
    case WindowChange::focus_gained: game_wide.send(WindowFocusGained{}); break;
    case WindowChange::close:
        if (game_wide.ask(CloseRequested{}, true, std::logical_and{})) game_wide.send(QuitRequested{});
        break;
    }
}

bool is_held(Vec2 value) { return length(value) >= 0.5f; }

Vec2 within_range(Vec2 value, ActionKind kind) {
    if (kind == ActionKind::vector) return length(value) > 1 ? normalized(value) : value;
    return {std::clamp(value.x, kind == ActionKind::axis ? -1.0f : 0.0f, 1.0f), 0};
}

} // namespace

InputState::InputState(std::span<const ActionInfo> actions) : actions_(actions), states_(actions.size() * max_players) {
    restore({});
}

std::size_t InputState::index_of(Action action, int player) const {
    check_player(player);
    for (std::size_t i = 0; i < actions_.size(); ++i) {
        if (actions_[i].action == action) return i * max_players + static_cast<std::size_t>(player);
    }
    fail("no action named \"{}\" was declared{}", action.name.view(),
         nearest_hint(action.name.view(), actions_, name_of_action));
}

void InputState::check(const InputFrame& frame) const {
    for (const ActionChange& change : frame.actions) {
        index_of(change.action, change.player);
        check_finite(change.value, change.action.name.view());
    }
    for (const DeviceChange& change : frame.devices) check_player(change.player);
    check_finite(frame.pointer.value_or(Vec2{}), "the pointer");
    check_finite(frame.scroll, "the wheel");
    check_finite(frame.motion, "the mouse's motion");
    for (const PlayerInput& input : frame.players) check_player_input(input);
    for (const TouchChange& change : frame.touches) {
        if (change.finger < 0 || change.finger >= max_fingers)
            fail("there is no finger {}: they count from 0 to {}", change.finger, max_fingers - 1);
        check_finite(change.position.value_or(Vec2{}), "a finger");
    }
}

void InputState::begin_tick(const InputFrame& frame) {
    const bool has_input = !frame.empty();
    if (has_input) check(frame);
    if (std::exchange(changed_, has_input)) end_last_tick();
    text_was_read_ = false;
    if (!has_input) return;

    for (const ActionChange& change : frame.actions) apply(change);
    for (const DeviceChange& change : frame.devices) gamepads_[static_cast<std::size_t>(change.player)] = change.joined;
    apply(PlayerInput{.pointer = frame.pointer, .scroll = frame.scroll, .text = frame.text});
    for (const PlayerInput& input : frame.players) apply(input);
    for (const TouchChange& change : frame.touches) apply(change);
    motion_ = frame.motion;
}

void InputState::end_last_tick() {
    for (ActionState& state : states_) {
        state.pressed = state.released = false;
        state.swallowed = state.swallowed && state.held;
    }
    for (PlayerState& player : players_) {
        player.scroll = {};
        player.text.clear();
        player.edits.clear();
        player.text_swallowed = player.edits_swallowed = player.scroll_swallowed = player.changed_device = false;
    }
    edges_.clear();
    touch_edges_.clear();
    motion_ = {};
}

void InputState::apply(const PlayerInput& input) {
    PlayerState& player = players_[input.player];
    if (input.pointer) player.pointer = input.pointer;
    player.scroll += input.scroll;
    player.text += input.text;
    player.edits.insert(player.edits.end(), input.edits.begin(), input.edits.end());
    if (input.composition) player.composition = *input.composition;
    if (!input.device || *input.device == player.device) return;
    player.device = *input.device;
    player.changed_device = true;
    if (is_gamepad(player.device)) player.gamepad_family = player.device;
}

void InputState::apply(const TouchChange& change) {
    const auto touch = std::ranges::find(touches_, change.finger, &TouchPoint::finger);
    if (touch == touches_.end()) {
        if (!change.position) return;
        touches_.push_back({change.finger, *change.position, *change.position});
        touch_edges_.push_back({touches_.back(), true});
    } else if (change.position) {
        touch->position = *change.position;
    } else {
        touch_edges_.push_back({*touch, false});
        touches_.erase(touch);
    }
}

void InputState::apply(const ActionChange& change) {
    const std::size_t index = index_of(change.action, change.player);
    const ActionKind kind = actions_[index / max_players].kind;
    ActionState& state = states_[index];
    state.value = within_range(change.value, kind);
    if (is_held(state.value) == state.held) return;
    state.held = !state.held;
    (state.held ? state.pressed : state.released) = true;
    if (state.held) state.swallowed = false;
    if (kind == ActionKind::button) edges_.push_back({index, state.held});
}

void InputState::announce(const InputFrame& frame, World& game_wide) {
    if (!changed_) return;
    for (const DeviceChange& change : frame.devices) {
        change.joined ? game_wide.send(DeviceJoined{change.player}) : game_wide.send(DeviceLeft{change.player});
    }
    for (const PlayerState& player : players_) {
        if (player.changed_device) game_wide.send(DeviceUsed{player.player, player.device});
    }
    for (const auto& [touch, down] : touch_edges_) {
        down ? game_wide.send(TouchStarted{touch.finger, touch.position})
             : game_wide.send(TouchEnded{touch.finger, touch.position, touch.start});
    }
    announce_actions(game_wide);
    for (const PlayerState& player : players_) {
        if (!player.text.empty() && !player.text_swallowed) game_wide.send(TextTyped{player.text, player.player});
    }
    for (const WindowChange change : frame.window) announce_window(change, game_wide);
}

void InputState::announce_actions(World& game_wide) {
    for (const Edge& edge : edges_) {
        ActionState& state = states_[edge.state];
        const Action action = actions_[edge.state / max_players].action;
        const auto player = static_cast<int>(edge.state % max_players);
        if (edge.down) {
            state.announced = !state.swallowed;
            state.press = state.announced ? game_wide.send(ActionPressed{action, player}).id()
                                          : game_wide.send(ActionSwallowed{action, player}).id();
        } else if (std::exchange(state.announced, false)) {
            game_wide.send(ActionReleased{action, player}, {.cause = state.press});
        }
    }
}

Input InputState::view(int player, InputView view) const {
    check_player(player);
    return {*this, player, view};
}

void InputState::swallow(Action action, int player) {
    states_[index_of(action, player)].swallowed = true;
    changed_ = true;
}

void InputState::swallow_text(int player) {
    players_[text_source(player)].text_swallowed = true;
    changed_ = true;
}

void InputState::swallow_scroll(int player) {
    players_[scroll_source(player)].scroll_swallowed = true;
    changed_ = true;
}

void InputState::swallow_edits(int player) {
    players_[player].edits_swallowed = true;
    changed_ = true;
}

void InputState::capture(InputNode& node) const {
    node.actions.clear();
    for (std::size_t i = 0; i < states_.size(); ++i) {
        const ActionState& state = states_[i];
        if (state.value == Vec2{}) continue;
        node.actions.push_back({actions_[i / max_players].action, static_cast<int>(i % max_players), state.value,
                                state.held ? state.press : 0, state.held && state.swallowed, state.announced});
    }
    node.pointer = players_[0].pointer.value_or(Vec2{});
    node.players.clear();
    for (const PlayerState& player : players_) {
        const bool has_pointer = player.player > 0 && player.pointer;
        const bool has_device = player.device != InputDevice::keyboard || player.gamepad_family != InputDevice::xbox;
        if (!has_pointer && !has_device && player.composition.empty()) continue;
        node.players.push_back(static_cast<const PlayerNode&>(player));
        if (!has_pointer) node.players.back().pointer.reset();
    }
    node.touches = touches_;
    node.gamepads = gamepads_;
}

void InputState::restore(const InputNode& node) {
    std::ranges::fill(states_, ActionState{});
    for (const HeldAction& held : node.actions) {
        if (std::ranges::count(actions_, held.action, &ActionInfo::action) == 0) continue;
        states_[index_of(held.action, held.player)] = {.value = held.value,
                                                       .press = held.press,
                                                       .held = is_held(held.value),
                                                       .swallowed = held.swallowed,
                                                       .announced = held.announced};
    }
    for (int player = 0; player < max_players; ++player) players_[player] = {{player}};
    for (const PlayerNode& player : node.players) players_[player.player] = {player};
    players_[0].pointer = node.pointer;
    touches_ = node.touches;
    gamepads_ = node.gamepads;
    changed_ = true;
    motion_ = {};
}

} // namespace reprise::detail
