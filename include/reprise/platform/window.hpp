#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/components/devices.hpp>
#include <reprise/platform/device_event.hpp>

#include <memory>
#include <span>
#include <string>

namespace reprise {

/// How a `Window` opens.
struct WindowOptions {
    std::string title{};
    /// The window opens at the largest whole multiple of this that sits well on the desktop.
    Vec2i screen_size{320, 180};
    bool full_screen = false;
};

/// Whether a `Window` turns keys into text.
enum class TextMode : std::uint8_t {
    off,   ///< no text arrives, and no input method can take a key
    keys,  ///< keys give text too; a window starts so
    field, ///< input methods compose, and an on-screen keyboard shows where there is one
};

/// A resizable window with a current OpenGL 3.3 context, and the keyboard, mouse and gamepads. A process has one at a
/// time, on its main thread.
class Window {
public:
    /// Throws an `Error` if there is no display or no OpenGL.
    explicit Window(const WindowOptions& options);
    ~Window();

    /// What happened since the last call, in order. The pointer is in the pixels of `drawable_size`.
    std::span<const DeviceEvent> poll();
    /// Whether `poll` has met a request to close the window, or Ctrl+C was pressed in the terminal.
    bool closed() const;
    /// Forgets a request to close the window, but not Ctrl+C.
    void keep_open();

    /// In real pixels, of which a HiDPI screen has more than its desktop says. Zero while nothing can be seen.
    Vec2i drawable_size() const;
    /// Shows what was drawn, and waits until the screen can take another frame.
    void present();

    /// F11 and Alt+Enter switch it too.
    void set_full_screen(bool full_screen);
    /// Whether it fills the screen now.
    bool full_screen() const;

    // Where a device or the system lacks the feature, these do nothing.

    /// Whether `present` waits for the display. Without that, it allows 500 frames a second.
    void set_vsync(bool vsync);
    /// The text of its title bar.
    void set_title(const std::string& title);
    /// The picture in its title bar and the task bar.
    void set_icon(const Pixels& icon);
    /// Shows one of the system's cursors.
    void set_cursor(CursorShape shape);
    /// Shows this picture as the cursor; its pixel `hotspot` points.
    void set_cursor(const Pixels& image, Vec2i hotspot);
    /// Hides and captures the mouse, which then gives `DeviceEvent::Kind::motion`.
    void set_relative_mouse(bool relative);
    /// `field` is where the text is typed, in the pixels of `drawable_size`.
    void set_text_mode(TextMode mode, Rect field = {});
    /// Replaces the clipboard's text.
    void set_clipboard(const std::string& text);
    /// The clipboard's text in UTF-8, up to 64 KB of it.
    std::string clipboard() const;
    /// Runs a gamepad's two motors, each from 0 to 1, in place of what they were doing.
    void rumble(int pad, float strong, float weak, float seconds);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
