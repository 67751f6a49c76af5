// What a `Window` shows. The page's display.js does the work.
#include <reprise/platform/window.hpp>

#include <emscripten.h>

// clang-format off
EM_JS_DEPS(display, "$UTF8ToString");
EM_JS(void, reprise_drawable_size, (int* width, int* height), {
    const size = Module.page.display.drawableSize();
    HEAP32[width >> 2] = size.width;
    HEAP32[height >> 2] = size.height;
});
EM_JS(void, reprise_set_full_screen, (bool wanted), { Module.page.display.setFullScreen(!!wanted); });
EM_JS(bool, reprise_full_screen, (), { return Module.page.display.fullScreen; });
EM_JS(void, reprise_set_title, (const char* title), { Module.page.display.setTitle(UTF8ToString(title)); });
EM_JS(void, reprise_set_icon, (int width, int height, const void* colors), {
    Module.page.display.setIcon(width, height, HEAPU8.subarray(colors, colors + width * height * 4));
});
EM_JS(void, reprise_present, (), { Module.page.present(); });
// clang-format on

namespace reprise {

Vec2i Window::drawable_size() const {
    Vec2i size;
    reprise_drawable_size(&size.x, &size.y);
    return size;
}

// The browser shows each frame as it ends, and always waits for the display.
void Window::present() { reprise_present(); }
void Window::set_vsync(bool) {}

void Window::set_full_screen(bool full_screen) { reprise_set_full_screen(full_screen); }
bool Window::full_screen() const { return reprise_full_screen(); }
void Window::set_title(const std::string& title) { reprise_set_title(title.c_str()); }

void Window::set_icon(const Pixels& icon) {
    if (!icon.colors.empty()) reprise_set_icon(icon.width, icon.height, icon.colors.data());
}

} // namespace reprise
