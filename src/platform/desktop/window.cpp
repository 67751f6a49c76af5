#include <reprise/platform/window.hpp>

#include "core/internal.hpp"
#include "os/internal.hpp"
#include "platform/desktop/devices.hpp"
#include "platform/desktop/gl_window.hpp"
#include "platform/desktop/keyboard.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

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

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

SdlSurface surface_of(const Pixels& pixels) {
    SdlSurface surface{SDL_CreateRGBSurfaceWithFormat(0, pixels.width, pixels.height, 32, SDL_PIXELFORMAT_RGBA32),
                       &SDL_FreeSurface};
    if (surface) std::ranges::copy(pixels.colors, static_cast<Color*>(surface->pixels));
    return surface;
}

SDL_SystemCursor system_cursor_of(CursorShape shape) {
    switch (shape) {
    case CursorShape::hand: return SDL_SYSTEM_CURSOR_HAND;
    case CursorShape::crosshair: return SDL_SYSTEM_CURSOR_CROSSHAIR;
    case CursorShape::text: return SDL_SYSTEM_CURSOR_IBEAM;
    case CursorShape::move: return SDL_SYSTEM_CURSOR_SIZEALL;
    case CursorShape::resize_horizontal: return SDL_SYSTEM_CURSOR_SIZEWE;
    case CursorShape::resize_vertical: return SDL_SYSTEM_CURSOR_SIZENS;
    case CursorShape::wait: return SDL_SYSTEM_CURSOR_WAIT;
    case CursorShape::forbidden: return SDL_SYSTEM_CURSOR_NO;
    default: return SDL_SYSTEM_CURSOR_ARROW;
    }
}

/// `value`, from 0 to 1, as a part of `most`. NaN gives 0.
Uint16 part_of(float value, Uint16 most) {
    return value > 0 ? static_cast<Uint16>(std::ceil(std::min(value, 1.f) * static_cast<float>(most))) : 0;
}

} // namespace

struct Window::State {
    State(const std::string& title, Vec2i size, Uint32 flags) : window(title, size, flags) {}

    Vec2 units() const {
        Vec2i size;
        SDL_GetWindowSize(window.get(), &size.x, &size.y);
        return Vec2(size);
    }

    void add(WindowChange change) { events.push_back({.kind = DeviceEvent::Kind::window, .window = change}); }

    void set_focus(bool has_focus) {
        if (std::exchange(focused, has_focus) == has_focus) return;
        if (!has_focus) devices.lift_fingers(events);
        add(has_focus ? WindowChange::focus_gained : WindowChange::focus_lost);
    }

    /// Takes over `created`. If the system could not make it, the last cursor stays.
    void show_cursor(SDL_Cursor* created, bool visible) {
        if (created) {
            SDL_SetCursor(created);
            cursor.reset(created);
        }
        SDL_ShowCursor(visible ? SDL_ENABLE : SDL_DISABLE);
    }

    detail::GlWindow window;
    // Stopping it closes the gamepads. If it cannot start, the keyboard still works.
    detail::Subsystem gamepads{SDL_INIT_GAMECONTROLLER};
    StopSignals stop_signals{};
    std::unique_ptr<SDL_Cursor, decltype(&SDL_FreeCursor)> cursor{nullptr, &SDL_FreeCursor};
    detail::Keyboard keyboard{};
    detail::Devices devices{};
    std::vector<DeviceEvent> events{};
    std::chrono::steady_clock::time_point last_frame{};
    bool polled = false;
    bool focused = true;
    bool closed = false;
    bool full_screen = false;
    bool vsync = true;
    bool relative_mouse = false;
};

Window::Window(const WindowOptions& options) {
    // By default SDL asks an X11 desktop to stop compositing, even for a small window.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    // `pad_a` is the lower button, also on a Nintendo pad, which labels it B.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    const detail::Subsystem video{SDL_INIT_VIDEO};
    expect_display(video);
    const Uint32 flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    state_ = std::make_unique<State>(options.title, opening_size(options.screen_size), flags);
    SDL_GL_SetSwapInterval(1);
    set_full_screen(options.full_screen);
    set_text_mode(TextMode::keys);
}

Window::~Window() {
    // SDL's video may go on running, for a video's hidden window or the next game's.
    set_relative_mouse(false);
    SDL_ShowCursor(SDL_ENABLE);
}

std::span<const DeviceEvent> Window::poll() {
    State& state = *state_;
    state.events.clear();
    if (!std::exchange(state.polled, true)) state.keyboard.update_labels(state.events);
    bool closing = false;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        const Uint8 window_event = event.type == SDL_WINDOWEVENT ? event.window.event : Uint8{SDL_WINDOWEVENT_NONE};
        // SDL_QUIT does not come while a hidden window, such as a video's, is still open.
        closing = closing || window_event == SDL_WINDOWEVENT_CLOSE || event.type == SDL_QUIT;
        if (window_event == SDL_WINDOWEVENT_FOCUS_LOST) state.set_focus(false);
        if (window_event == SDL_WINDOWEVENT_FOCUS_GAINED) state.set_focus(true);
        if (is_full_screen_key(event)) {
            if (!event.key.repeat) set_full_screen(!full_screen());
            continue;
        }
        state.keyboard.translate(event, state.events);
        state.devices.translate(event, state.units(), Vec2(drawable_size()), state.events);
    }
    if (closing) state.add(WindowChange::close);
    state.closed = state.closed || closing;
    return state.events;
}

bool Window::closed() const { return state_->closed || StopSignals::received(); }
void Window::keep_open() { state_->closed = false; }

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
    const int refresh_rate = mode.refresh_rate > 0 ? mode.refresh_rate : 60;
    const bool waits = state_->vsync || drawable_size() == Vec2i{};
    const std::chrono::microseconds nearly_a_frame{waits ? 900'000 / refresh_rate : 2000};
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

void Window::set_vsync(bool vsync) {
    if (std::exchange(state_->vsync, vsync) != vsync) SDL_GL_SetSwapInterval(vsync ? 1 : 0);
}

void Window::set_title(const std::string& title) { SDL_SetWindowTitle(state_->window.get(), title.c_str()); }
void Window::set_icon(const Pixels& icon) { SDL_SetWindowIcon(state_->window.get(), surface_of(icon).get()); }

void Window::set_cursor(CursorShape shape) {
    state_->show_cursor(SDL_CreateSystemCursor(system_cursor_of(shape)), shape != CursorShape::hidden);
}

void Window::set_cursor(const Pixels& image, Vec2i hotspot) {
    const int x = std::max(0, std::min(hotspot.x, image.width - 1));
    const int y = std::max(0, std::min(hotspot.y, image.height - 1));
    state_->show_cursor(SDL_CreateColorCursor(surface_of(image).get(), x, y), true);
}

void Window::set_relative_mouse(bool relative) {
    if (std::exchange(state_->relative_mouse, relative) != relative)
        SDL_SetRelativeMouseMode(relative ? SDL_TRUE : SDL_FALSE);
}

void Window::set_text_mode(TextMode mode, Rect field) {
    const Vec2 ratio = state_->units() / Vec2(drawable_size());
    // The window may be minimized, and the field anywhere.
    const auto whole = [](float value) { return value > 0 ? static_cast<int>(std::min(value, 32767.f)) : 0; };
    state_->keyboard.set_mode(mode, {whole(field.x * ratio.x), whole(field.y * ratio.y), whole(field.width * ratio.x),
                                     whole(field.height * ratio.y)});
}

void Window::set_clipboard(const std::string& text) { SDL_SetClipboardText(text.c_str()); }
std::string Window::clipboard() const { return detail::clipboard_text(); }

void Window::rumble(int pad, float strong, float weak, float seconds) {
    // SDL takes a duration of 0 for no end.
    const Uint32 milliseconds = std::max<Uint32>(1, part_of(seconds / 60, 60'000));
    if (SDL_GameController* gamepad = SDL_GameControllerFromInstanceID(pad))
        SDL_GameControllerRumble(gamepad, part_of(strong, UINT16_MAX), part_of(weak, UINT16_MAX), milliseconds);
}

} // namespace reprise
