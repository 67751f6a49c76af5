#pragma once

#include <reprise/core/math.hpp>
#include <reprise/events/ticket.hpp>
#include <reprise/world/action.hpp>
#include <reprise/world/input_kinds.hpp>

#include <span>
#include <string>
#include <string_view>

namespace reprise {

namespace detail {
class InputState;
struct ActionState;

/// How much of the input is shown: none, what the UI left for the game, or all of it.
enum class InputView : std::uint8_t { none, game, raw };
} // namespace detail

/// A finger on the screen. Positions are in logical pixels from the screen's top left.
struct TouchPoint {
    int finger = 0; ///< its number while it is down
    Vec2 position{};
    Vec2 start{}; ///< where it came down
};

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

    /// The position of the mouse, or of what stands for it, in logical pixels from the screen's top left.
    Vec2 pointer() const;
    /// Whether this player has a pointer. Player 0 always has; one who has not shares player 0's pointer, wheel and
    /// text.
    bool has_own_pointer() const;
    /// The mouse wheel's movement on this tick, in notches; y is down.
    Vec2 scroll() const;
    /// What was typed on this tick, in UTF-8; backspace is '\b'.
    std::string_view text() const;
    /// The commands for a text field on this tick. They follow `text`.
    std::span<const TextEdit> edits() const;
    /// The unfinished text of an input method (IME), to show at the caret. It arrives as `text` when it is finished.
    std::string_view composition() const;
    /// How far the mouse moved on this tick while `Cursor::relative` is set, in the mouse's own units.
    Vec2 motion() const;
    /// All fingers on the screen, whoever they belong to, in the order in which they came down.
    std::span<const TouchPoint> touches() const;

    /// Whether this player has a gamepad.
    bool has_gamepad() const;
    /// The device that this player used last; at first the keyboard.
    InputDevice device() const;
    /// The family of the gamepad that this player used last; at first `xbox`.
    InputDevice gamepad_family() const;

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
    int player = 0; ///< 0 for the text that players share
};

/// A finger came down.
struct TouchStarted {
    int finger = 0;
    Vec2 position{};
};

/// A finger was lifted.
struct TouchEnded {
    int finger = 0;
    Vec2 position{};
    Vec2 start{}; ///< where it came down
};

/// A player changed to another device; see `Input::device`.
struct DeviceUsed {
    int player = 0;
    InputDevice device{};
};

/// A gamepad was connected and assigned to a player.
struct DeviceJoined {
    int player = 0;
};

/// A player's gamepad was unplugged.
struct DeviceLeft {
    int player = 0;
};

/// The window lost the keyboard focus, or was minimized. Most games pause.
struct WindowFocusLost {};

/// The window has the focus again.
struct WindowFocusGained {};

/// The player asked to close the window. It is a question: unless a listener returns false, `QuitRequested` follows.
struct CloseRequested {
    using Answer = bool;
};

} // namespace reprise
