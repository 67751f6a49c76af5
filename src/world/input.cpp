#include <reprise/world/input.hpp>

#include "world/input_state.hpp"

#include <algorithm>

namespace reprise {

namespace {

bool shows(detail::InputView view, bool swallowed) {
    return view == detail::InputView::raw || (view == detail::InputView::game && !swallowed);
}

} // namespace

detail::ActionState Input::state_of(Action action) const {
    const detail::ActionState& state = state_->states_[state_->index_of(action, player_)];
    return shows(view_, state.swallowed) ? state : detail::ActionState{};
}

bool Input::held(Action action) const { return state_of(action).held; }
bool Input::pressed(Action action) const { return state_of(action).pressed; }
bool Input::released(Action action) const { return state_of(action).released; }
float Input::axis(Action action) const { return state_of(action).value.x; }
Vec2 Input::vector(Action action) const { return state_of(action).value; }

EventId Input::press_of(Action action) const {
    const detail::ActionState state = state_of(action);
    return state.held || state.pressed ? state.press : 0;
}

Vec2 Input::direction() const {
    const Vec2 sum{axis(actions::right) - axis(actions::left), axis(actions::down) - axis(actions::up)};
    return length(sum) > 1 ? normalized(sum) : sum;
}

Vec2 Input::pointer() const { return state_->players_[state_->pointer_source(player_)].pointer.value_or(Vec2{}); }
bool Input::has_own_pointer() const { return state_->pointer_source(player_) == player_; }

Vec2 Input::scroll() const {
    const detail::PlayerState& source = state_->players_[state_->scroll_source(player_)];
    return shows(view_, source.scroll_swallowed) ? source.scroll : Vec2{};
}

std::span<const TextEdit> Input::edits() const {
    const detail::PlayerState& player = state_->players_[player_];
    return shows(view_, player.edits_swallowed) ? player.edits : std::span<const TextEdit>{};
}

std::string_view Input::composition() const {
    if (view_ == detail::InputView::none) return {};
    return state_->players_[player_].composition;
}

Vec2 Input::motion() const { return view_ == detail::InputView::none ? Vec2{} : state_->motion_; }

std::span<const TouchPoint> Input::touches() const {
    if (view_ == detail::InputView::none) return {};
    return state_->touches_;
}

InputDevice Input::device() const { return state_->players_[player_].device; }
InputDevice Input::gamepad_family() const { return state_->players_[player_].gamepad_family; }
bool Input::has_gamepad() const { return state_->gamepads_[static_cast<std::size_t>(player_)]; }

std::string_view Input::text() const {
    if (view_ != detail::InputView::none) state_->text_was_read_ = true;
    return detail::InputState::peek_text(*this);
}

std::string_view detail::InputState::peek_text(const Input& input) {
    const PlayerState& source = input.state_->players_[input.state_->text_source(input.player_)];
    return shows(input.view_, source.text_swallowed) ? std::string_view{source.text} : std::string_view{};
}

PlayerInput& InputFrame::of(int player) {
    const auto place = std::ranges::find_if(players, [&](const PlayerInput& one) { return one.player >= player; });
    return place != players.end() && place->player == player ? *place : *players.insert(place, {player});
}

void InputFrame::clear() {
    actions.clear();
    pointer.reset();
    scroll = {};
    text.clear();
    devices.clear();
    injections.clear();
    slot_files.clear();
    players.clear();
    touches.clear();
    motion = {};
    window.clear();
}

} // namespace reprise
