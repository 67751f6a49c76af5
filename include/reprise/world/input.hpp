#pragma once

#include <reprise/core/math.hpp>
#include <reprise/events/ticket.hpp>
#include <reprise/world/action.hpp>

#include <string>
#include <string_view>

namespace reprise {

namespace detail {
class InputState;
struct ActionState;

/// How much of the input is shown: none, what the UI left for the game, or all of it.
enum class InputView : std::uint8_t { none, game, raw };
} // namespace detail

/// One player's input on this tick. Reading an action that the game did not declare throws an `Error`.
class Input {
public:
    /// Whether an action's key or button is down.
    bool held(Action action) const;
    /// Whether it was just pressed, on this tick. Each press shows on exactly one tick.
    bool pressed(Action action) const;
    /// Whether it was just released, on this tick.
    bool released(Action action) const;
    /// The `ActionPressed` that began this hold, to give as a `.cause`; 0 if it is not held.
    /// Of two held actions, the one pressed later has the higher id.
    EventId press_of(Action action) const;

    /// The value of an axis, or how far a button is down.
    float axis(Action action) const;
    /// The value of a vector action.
    Vec2 vector(Action action) const;
    /// `left`, `right`, `up` and `down` as one vector, of length 1 at most.
    Vec2 direction() const;

    /// The mouse position, in logical pixels from the screen's top left. It is the same for all players, as are
    /// `scroll` and `text`.
    Vec2 pointer() const;
    /// The mouse wheel's movement on this tick, in notches; y is down.
    Vec2 scroll() const;
    /// What was typed on this tick, in UTF-8; backspace is '\b'.
    std::string_view text() const;
    /// Whether this player has a gamepad.
    bool has_gamepad() const;

private:
    friend class detail::InputState;
    Input(const detail::InputState& state, int player, detail::InputView view)
        : state_(&state), player_(player), view_(view) {}
    detail::ActionState state_of(Action action) const;

    const detail::InputState* state_;
    int player_;
    detail::InputView view_;
};

/// A button went down. Input events are game-wide, so the scenes that get input receive them too.
struct ActionPressed {
    Action action{};
    int player = 0;
};

/// A button came up.
struct ActionReleased {
    Action action{};
    int player = 0;
};

/// What `Input::text` gives on this tick, if that is not empty.
struct TextTyped {
    std::string text{};
};

/// A gamepad was connected and assigned to a player.
struct DeviceJoined {
    int player = 0;
};

/// A player's gamepad was unplugged.
struct DeviceLeft {
    int player = 0;
};

} // namespace reprise
