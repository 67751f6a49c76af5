#include "platform/current_window.hpp"

#include "platform/desktop/keyboard.hpp"

#include <algorithm>

namespace reprise::current_window {

void enlarge() {
    SDL_Window* const window = SDL_GL_GetCurrentWindow();
    const int display = SDL_GetWindowDisplayIndex(window);
    SDL_Rect desktop{};
    if ((SDL_GetWindowFlags(window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) != 0) return;
    if (SDL_GetDisplayUsableBounds(display, &desktop) != 0) return;
    Vec2i size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    const Vec2i enlarged{std::max(size.x, std::min(1280, desktop.w)), std::max(size.y, std::min(720, desktop.h))};
    if (enlarged == size) return;
    SDL_SetWindowSize(window, enlarged.x, enlarged.y);
    SDL_SetWindowPosition(window, desktop.x + (desktop.w - enlarged.x) / 2, desktop.y + (desktop.h - enlarged.y) / 2);
}

float pixel_ratio() {
    SDL_Window* const window = SDL_GL_GetCurrentWindow();
    int units = 0, pixels = 0;
    SDL_GetWindowSize(window, &units, nullptr);
    SDL_GL_GetDrawableSize(window, &pixels, nullptr);
    return units > 0 && pixels > 0 ? static_cast<float>(pixels) / static_cast<float>(units) : 1;
}

bool fetch_clipboard() { return true; }
std::string clipboard() { return detail::clipboard_text(); }
void set_clipboard(const char* text) { SDL_SetClipboardText(text); }

} // namespace reprise::current_window
