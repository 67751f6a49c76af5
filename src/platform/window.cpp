#include <reprise/platform/window.hpp>

#include "core/internal.hpp"
#include "os/internal.hpp"
#include "platform/devices.hpp"
#include "platform/gl_window.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace reprise {
namespace {

/// With no display, SDL quietly picks a driver that shows nothing. That is right only if the user asked for it.
void expect_display(const detail::Subsystem& video) {
    const std::string_view driver = video.started() ? SDL_GetCurrentVideoDriver() : "";
    const bool hidden = driver == "offscreen" || driver == "dummy" || driver == "evdev";
    const char* wanted = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    if (video.started() && (!hidden || (wanted && wanted == driver))) return;
    fail("there is no display to open a window on ({}); without one, a game runs with --headless --ticks N, "
         "and `reprise map render` draws a map",
         video.started() ? "neither DISPLAY nor WAYLAND_DISPLAY leads to one" : SDL_GetError());
}

Vec2i opening_size(Vec2i logical) {
    SDL_Rect desktop{0, 0, 1280, 720};
    SDL_GetDisplayUsableBounds(0, &desktop);
    const Vec2 room = Vec2(Vec2i{desktop.w, desktop.h}) * 0.85f / Vec2(logical);
    const float fit = std::min(room.x, room.y);
    const Vec2 size = Vec2(logical) * (fit < 1 ? fit : std::floor(fit));
    return {static_cast<int>(size.x), static_cast<int>(size.y)};
}

bool is_full_screen_key(const SDL_Event& event) {
    if (event.type != SDL_KEYDOWN) return false;
    const SDL_Keysym& key = event.key.keysym;
    return key.scancode == SDL_SCANCODE_F11 || (key.scancode == SDL_SCANCODE_RETURN && (key.mod & KMOD_ALT) != 0);
}

} // namespace

struct Window::State {
    State(const std::string& title, Vec2i size, Uint32 flags) : window(title, size, flags) {}

    detail::GlWindow window;
    // Stopping it closes the gamepads. If it cannot start, the keyboard still works.
    detail::Subsystem gamepads{SDL_INIT_GAMECONTROLLER};
    StopSignals stop_signals{};
    std::vector<DeviceEvent> events{};
    std::chrono::steady_clock::time_point last_frame{};
    bool closed = false;
    bool full_screen = false;
};

Window::Window(const WindowOptions& options) {
    // By default SDL asks an X11 desktop to stop compositing, even for a small window.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    const detail::Subsystem video{SDL_INIT_VIDEO};
    expect_display(video);
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    state_ = std::make_unique<State>(options.title, opening_size(options.screen_size), flags);
    SDL_GL_SetSwapInterval(1);
    set_full_screen(options.full_screen);
}

Window::~Window() = default;

std::span<const DeviceEvent> Window::poll() {
    state_->events.clear();
    for (SDL_Event event; SDL_PollEvent(&event);) {
        // SDL_QUIT does not come while a hidden window, such as a video's, is still open.
        const bool closing = event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_CLOSE;
        if (closing || event.type == SDL_QUIT) state_->closed = true;
        if (is_full_screen_key(event)) {
            if (!event.key.repeat) set_full_screen(!full_screen());
            continue;
        }
        Vec2i units;
        SDL_GetWindowSize(state_->window.get(), &units.x, &units.y);
        detail::translate_event(event, Vec2(drawable_size()) / Vec2(units), state_->events);
    }
    return state_->events;
}

bool Window::closed() const { return state_->closed || StopSignals::received(); }

Vec2i Window::drawable_size() const {
    Vec2i size;
    if ((SDL_GetWindowFlags(state_->window.get()) & SDL_WINDOW_MINIMIZED) == 0) {
        SDL_GL_GetDrawableSize(state_->window.get(), &size.x, &size.y);
    }
    return size;
}

void Window::present() {
    SDL_GL_SwapWindow(state_->window.get());
    // Some drivers, and hidden windows, do not wait for the screen. Where they do, this sleep is already over.
    SDL_DisplayMode mode{};
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(state_->window.get()), &mode);
    const std::chrono::microseconds nearly_a_frame{900'000 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60)};
    sleep_for(state_->last_frame + nearly_a_frame - std::chrono::steady_clock::now());
    state_->last_frame = std::chrono::steady_clock::now();
}

void Window::set_full_screen(bool full_screen) {
    if (full_screen == state_->full_screen) return;
    if (SDL_SetWindowFullscreen(state_->window.get(), full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0) == 0) {
        state_->full_screen = full_screen;
    }
}

bool Window::full_screen() const { return state_->full_screen; }

} // namespace reprise
