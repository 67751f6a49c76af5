#include "world/input_state.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <cmath>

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

bool is_held(Vec2 value) { return length(value) >= 0.5f; }

Vec2 within_range(Vec2 value, ActionKind kind) {
    if (kind == ActionKind::vector) return length(value) > 1 ? normalized(value) : value;
    return {std::clamp(value.x, kind == ActionKind::axis ? -1.0f : 0.0f, 1.0f), 0};
}

} // namespace

InputState::InputState(std::span<const ActionInfo> actions)
    : actions_(actions), states_(actions.size() * max_players) {}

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
}

void InputState::begin_tick(const InputFrame& frame) {
    if (!frame.empty()) check(frame);
    if (std::exchange(changed_, !frame.actions.empty())) {
        for (ActionState& state : states_) {
            state.pressed = state.released = false;
            state.swallowed = state.swallowed && state.held;
        }
    }
    edges_.clear();
    for (const ActionChange& change : frame.actions) apply(change);
    for (const DeviceChange& change : frame.devices) gamepads_[static_cast<std::size_t>(change.player)] = change.joined;
    pointer_ = frame.pointer.value_or(pointer_);
    scroll_ = frame.scroll;
    if (!text_.empty() || !frame.text.empty()) text_ = frame.text;
    text_swallowed_ = scroll_swallowed_ = text_was_read_ = false;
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
    for (const DeviceChange& change : frame.devices) {
        change.joined ? game_wide.send(DeviceJoined{change.player}) : game_wide.send(DeviceLeft{change.player});
    }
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
    if (!text_.empty() && !text_swallowed_) game_wide.send(TextTyped{text_});
}

Input InputState::view(int player, InputView view) const {
    check_player(player);
    return {*this, player, view};
}

void InputState::swallow(Action action, int player) {
    states_[index_of(action, player)].swallowed = true;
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
    node.pointer = pointer_;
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
    pointer_ = node.pointer;
    gamepads_ = node.gamepads;
    changed_ = true;
    scroll_ = {};
    text_.clear();
}

} // namespace reprise::detail
