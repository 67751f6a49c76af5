#include <reprise/world/input.hpp>

#include "world/input_state.hpp"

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

Vec2 Input::pointer() const { return state_->pointer_; }
Vec2 Input::scroll() const { return shows(view_, state_->scroll_swallowed_) ? state_->scroll_ : Vec2{}; }
bool Input::has_gamepad() const { return state_->gamepads_[static_cast<std::size_t>(player_)]; }

std::string_view Input::text() const {
    if (view_ != detail::InputView::none) state_->text_was_read_ = true;
    return detail::InputState::peek_text(*this);
}

std::string_view detail::InputState::peek_text(const Input& input) {
    const InputState& state = *input.state_;
    return shows(input.view_, state.text_swallowed_) ? std::string_view{state.text_} : std::string_view{};
}

void InputFrame::clear() {
    actions.clear();
    pointer.reset();
    scroll = {};
    text.clear();
    devices.clear();
    injections.clear();
    slot_files.clear();
}

} // namespace reprise
