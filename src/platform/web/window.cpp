// A `Window`'s keyboard, mouse, fingers and gamepads. The page's input.js and its parts do the work.
#include <reprise/platform/window.hpp>

#include "core/internal.hpp"
#include "platform/current_window.hpp"
#include "platform/web/gl_window.hpp"

#include <reprise/core/json.hpp>

#include <emscripten.h>

#include <algorithm>
#include <cstdlib>

// clang-format off
EM_JS_DEPS(input, "$UTF8ToString,$stringToNewUTF8");
EM_JS(void, reprise_open_input, (), { Module.page.input.open(); });
EM_JS(void, reprise_close_input, (), { Module.page.input.close(); });
EM_JS(int, reprise_poll_input, (), { return Module.page.input.poll(); });
EM_JS(float, reprise_event_number, (int index, const char* member, float missing), {
    const number = Module.page.input.polled[index][UTF8ToString(member)];
    return Number.isFinite(number) ? number : missing;
});
EM_JS(char*, reprise_event_text, (int index, const char* member), {
    return stringToNewUTF8(Module.page.input.polled[index][UTF8ToString(member)] || "");
});
EM_JS(void, reprise_set_cursor_shape, (const char* json), {
    Module.page.input.cursor.setShape(JSON.parse(UTF8ToString(json)));
});
EM_JS(void, reprise_set_cursor_image, (const void* colors, int width, int height, int x, int y), {
    Module.page.input.cursor.setImage(HEAPU8.subarray(colors, colors + width * height * 4), width, height, x, y);
});
EM_JS(void, reprise_set_relative_mouse, (bool relative), { Module.page.input.cursor.setRelative(!!relative); });
EM_JS(void, reprise_set_text_mode, (const char* mode, float x, float y, float width, float height), {
    Module.page.input.text.setMode(UTF8ToString(mode), x, y, width, height);
});
EM_JS(void, reprise_rumble, (int pad, float strong, float weak, float seconds), {
    Module.page.input.gamepads.rumble(pad, strong, weak, seconds);
});
// clang-format on

namespace reprise {
namespace {

/// One of the events that the page has polled.
class PolledEvent {
public:
    explicit PolledEvent(int index) : index_(index) {}

    DeviceEvent read() const {
        DeviceEvent event{.kind = kind(),
                          .level = number("level"),
                          .pad = static_cast<int>(number("pad")),
                          .position = {number("x"), number("y")},
                          .text = string("text")};
        if (const float finger = number("finger", -1); finger >= 0) event.finger = static_cast<int>(finger);
        read_enumerator("control", event.control);
        read_enumerator("family", event.family);
        read_enumerator("edit", event.edit);
        read_enumerator("window", event.window);
        return event;
    }

private:
    float number(const char* member, float missing = 0) const { return reprise_event_number(index_, member, missing); }

    std::string string(const char* member) const {
        return std::unique_ptr<char, decltype(&std::free)>{reprise_event_text(index_, member), &std::free}.get();
    }

    template <class Enum>
    void read_enumerator(const char* member, Enum& value) const {
        if (const std::string name = string(member); !name.empty())
            value = from_json<Enum>('"' + name + '"', "input.js");
    }

    /// Reflection would register a type named "Kind" on the web alone, where it could clash with a game's.
    DeviceEvent::Kind kind() const {
        using enum DeviceEvent::Kind;
        static constexpr std::pair<std::string_view, DeviceEvent::Kind> kinds[] = {
            {"control", control},         {"pointer", pointer},   {"scroll", scroll}, {"text", text},
            {"pad_joined", pad_joined},   {"pad_left", pad_left}, {"motion", motion}, {"paste", paste},
            {"composition", composition}, {"edit", edit},         {"window", window}, {"key_label", key_label}};
        const std::string name = string("kind");
        for (const auto& [known, kind] : kinds) {
            if (known == name) return kind;
        }
        fail("input.js: there is no kind of event named \"{}\"", name);
    }

    int index_;
};

} // namespace

struct Window::State {
    detail::GlWindow canvas{};
    std::vector<DeviceEvent> events{};
};

Window::Window(const WindowOptions& options) : state_(std::make_unique<State>()) {
    reprise_open_input();
    set_full_screen(options.full_screen);
}

Window::~Window() { reprise_close_input(); }

std::span<const DeviceEvent> Window::poll() {
    state_->events.clear();
    const int count = reprise_poll_input();
    for (int index = 0; index < count; ++index) state_->events.push_back(PolledEvent{index}.read());
    return state_->events;
}

// A tab closes without asking.
bool Window::closed() const { return false; }
void Window::keep_open() {}

void Window::set_cursor(CursorShape shape) { reprise_set_cursor_shape(to_json(shape).c_str()); }

void Window::set_cursor(const Pixels& image, Vec2i hotspot) {
    if (image.colors.empty()) return;
    reprise_set_cursor_image(image.colors.data(), image.width, image.height, std::clamp(hotspot.x, 0, image.width - 1),
                             std::clamp(hotspot.y, 0, image.height - 1));
}

void Window::set_relative_mouse(bool relative) { reprise_set_relative_mouse(relative); }

void Window::set_text_mode(TextMode mode, Rect field) {
    const char* name = mode == TextMode::field ? "field" : mode == TextMode::keys ? "keys" : "off";
    reprise_set_text_mode(name, field.x, field.y, field.width, field.height);
}

void Window::set_clipboard(const std::string& text) { current_window::set_clipboard(text.c_str()); }
std::string Window::clipboard() const { return current_window::clipboard(); }
void Window::rumble(int pad, float strong, float weak, float seconds) { reprise_rumble(pad, strong, weak, seconds); }

} // namespace reprise
