#include <reprise/platform/window.hpp>

#include "platform/web/gl_window.hpp"

#include <emscripten/html5.h>

namespace reprise {

struct Window::State {
    detail::GlWindow canvas{};
};

Window::Window(const WindowOptions&) : state_(std::make_unique<State>()) {}
Window::~Window() = default;
std::span<const DeviceEvent> Window::poll() { return {}; }
bool Window::closed() const { return false; }
void Window::keep_open() {}
Vec2i Window::drawable_size() const {
    Vec2i size;
    emscripten_get_canvas_element_size("#canvas", &size.x, &size.y);
    return size;
}
void Window::present() {}
void Window::set_full_screen(bool) {}
bool Window::full_screen() const { return false; }
void Window::set_vsync(bool) {}
void Window::set_title(const std::string&) {}
void Window::set_icon(const Pixels&) {}
void Window::set_cursor(CursorShape) {}
void Window::set_cursor(const Pixels&, Vec2i) {}
void Window::set_relative_mouse(bool) {}
void Window::set_text_mode(TextMode, Rect) {}
void Window::set_clipboard(const std::string&) {}
std::string Window::clipboard() const { return {}; }
void Window::rumble(int, float, float, float) {}

} // namespace reprise
