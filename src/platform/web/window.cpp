#include <reprise/platform/window.hpp>

#include "platform/web/gl_window.hpp"

namespace reprise {

struct Window::State {
    detail::GlWindow canvas{};
};

Window::Window(const WindowOptions&) : state_(std::make_unique<State>()) {}
Window::~Window() = default;
std::span<const DeviceEvent> Window::poll() { return {}; }
bool Window::closed() const { return false; }
void Window::keep_open() {}
void Window::set_cursor(CursorShape) {}
void Window::set_cursor(const Pixels&, Vec2i) {}
void Window::set_relative_mouse(bool) {}
void Window::set_text_mode(TextMode, Rect) {}
void Window::set_clipboard(const std::string&) {}
std::string Window::clipboard() const { return {}; }
void Window::rumble(int, float, float, float) {}

} // namespace reprise
