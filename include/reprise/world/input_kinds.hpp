#pragma once

#include <cstdint>

namespace reprise {

/// How many fingers count at once. They are numbered from 0.
inline constexpr int max_fingers = 10;

/// What a player plays with. A gamepad of any other make counts as `xbox`.
enum class InputDevice : std::uint8_t {
    keyboard, ///< and the mouse
    touch,
    xbox,
    playstation,
    nintendo,
};

/// Whether it is a family of gamepads.
constexpr bool is_gamepad(InputDevice device) { return device >= InputDevice::xbox; }

/// A text field's command that types nothing. The arrows are the actions `left` and `right`, and pasting is typing.
enum class TextEdit : std::uint8_t {
    home,
    end,
    delete_forward,
    select_left,
    select_right,
    select_home,
    select_end,
    select_all,
    copy,
    cut,
};

/// What happened to the game's window.
enum class WindowChange : std::uint8_t {
    focus_lost,
    focus_gained,
    close, ///< the player asked to close it
};

} // namespace reprise
