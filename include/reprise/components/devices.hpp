#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <string>

// What a game tells the player's devices and its window. Without the device, or the feature, nothing happens.
namespace reprise {

/// Send this event to vibrate a player's gamepad, if that is the device in use. Where several overlap, each motor
/// follows the strongest.
struct Rumble {
    float strong = 0.5f;  ///< the low-frequency motor, from 0 to 1
    float weak = 0.5f;    ///< the high-frequency motor
    float seconds = 0.2f; ///< at most 60; 0 stops all of that player's
    int player = 0;
};

/// Send this event to put text on the clipboard.
struct SetClipboard {
    std::string text{};
};

/// Send this event to read the clipboard. In a window, `ClipboardRead` follows on a later tick.
struct ClipboardRequested {};

/// The answer to `ClipboardRequested`. It is input, so the run's recording holds it.
struct ClipboardRead {
    std::string text{}; ///< empty if the clipboard has none; at most its first 64 KB
};

/// One of the system's mouse cursors.
enum class CursorShape : std::uint8_t {
    arrow,
    hand,
    crosshair,
    text,
    move,
    resize_horizontal,
    resize_vertical,
    wait,
    forbidden,
    hidden,
};

/// The mouse cursor. It is state: `game.state(rp::Cursor{...})` for all scenes, or `scene.state(...)` for as long as
/// that scene gets input.
struct Cursor {
    static constexpr bool is_configuration = true;

    CursorShape shape = CursorShape::arrow;
    /// Replaces the shape, unless that is `hidden`. It is enlarged as the game is, up to 256 pixels a side.
    Image image{};
    Vec2i hotspot{}; ///< the pixel of `image` that points
    /// Relative mouse mode: the cursor is hidden and captured, and the mouse gives `Input::motion`.
    bool relative = false;
};

/// Game-wide or scene state that replaces `GameOptions::title` on the window, unless it is empty.
struct WindowTitle {
    std::string text{};
};

/// State for a text box of the game's own, declared as `Cursor` is. A text field of `Ui` needs none.
struct TextInput {
    /// While it is set, input methods compose, an on-screen keyboard shows, and keys that type trigger no action.
    bool active = false;
    Rect area{}; ///< of the box, in logical pixels; an input method puts its list beside it
    int player = 0;
};

} // namespace reprise
