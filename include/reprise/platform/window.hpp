#pragma once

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

    /// In real pixels, of which a HiDPI screen has more than its desktop says. Zero while nothing can be seen.
    Vec2i drawable_size() const;
    /// Shows what was drawn, and waits until the screen can take another frame.
    void present();

    /// F11 and Alt+Enter switch it too.
    void set_full_screen(bool full_screen);
    /// Whether it fills the screen now.
    bool full_screen() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
