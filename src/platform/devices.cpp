#include "platform/devices.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

using EventKind = DeviceEvent::Kind;

/// A range of SDL's codes whose controls are in the same order.
struct ButtonRange {
    int first_code, last_code;
    Control first, last;
};

constexpr ButtonRange key_ranges[] = {
    {SDL_SCANCODE_A, SDL_SCANCODE_BACKSLASH, Control::a, Control::backslash},
    {SDL_SCANCODE_SEMICOLON, SDL_SCANCODE_NONUSBACKSLASH, Control::semicolon, Control::iso_backslash},
    {SDL_SCANCODE_LCTRL, SDL_SCANCODE_RGUI, Control::left_ctrl, Control::right_super},
};
constexpr ButtonRange mouse_ranges[] = {{SDL_BUTTON_LEFT, SDL_BUTTON_X2, Control::mouse_left, Control::mouse_forward}};
constexpr ButtonRange pad_ranges[] = {
    {SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Control::pad_a, Control::pad_right}};

constexpr Control control_after(Control first, int steps) {
    return static_cast<Control>(static_cast<int>(first) + steps);
}
constexpr bool lines_up(ButtonRange range) {
    return control_after(range.first, range.last_code - range.first_code) == range.last;
}
static_assert(std::ranges::all_of(key_ranges, lines_up) && lines_up(mouse_ranges[0]) && lines_up(pad_ranges[0]));

template <std::size_t Count>
void add_button(const ButtonRange (&ranges)[Count], int code, Uint8 state, int pad, std::vector<DeviceEvent>& out) {
    for (const ButtonRange& range : ranges) {
        if (code < range.first_code || code > range.last_code) continue;
        const Control control = control_after(range.first, code - range.first_code);
        out.push_back({.control = control, .level = state == SDL_PRESSED ? 1.f : 0.f, .pad = pad});
    }
}

void add_axis(const SDL_ControllerAxisEvent& motion, std::vector<DeviceEvent>& out) {
    const float value = static_cast<float>(motion.value) / SDL_JOYSTICK_AXIS_MAX;
    const auto add = [&](Control control, float level) {
        out.push_back({.control = control, .level = std::clamp(level, 0.f, 1.f), .pad = motion.which});
    };
    if (motion.axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT) return add(Control::left_trigger, value);
    if (motion.axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) return add(Control::right_trigger, value);
    const Control negative = control_after(Control::left_stick_left, 2 * motion.axis);
    const Control positive = control_after(negative, 1);
    // The side that the stick leaves comes first, so that both are never down at once.
    add(value < 0 ? positive : negative, 0);
    add(value < 0 ? negative : positive, std::abs(value));
}

void add_pointer(int x, int y, Vec2 pixel_ratio, std::vector<DeviceEvent>& out) {
    out.push_back({.kind = EventKind::pointer, .position = Vec2(Vec2i{x, y}) * pixel_ratio});
}

} // namespace

void translate_event(const SDL_Event& event, Vec2 pixel_ratio, std::vector<DeviceEvent>& out) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event.key.repeat) add_button(key_ranges, event.key.keysym.scancode, event.key.state, 0, out);
        if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_BACKSPACE) {
            out.push_back({.kind = EventKind::text, .text = "\b"});
        }
        break;
    case SDL_TEXTINPUT:
        static_assert(SDL_TEXTINPUTEVENT_TEXT_SIZE <= Name::max_size + 1);
        out.push_back({.kind = EventKind::text, .text = event.text.text});
        break;
    case SDL_MOUSEMOTION: add_pointer(event.motion.x, event.motion.y, pixel_ratio, out); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        // The window may have changed under a pointer that stood still.
        add_pointer(event.button.x, event.button.y, pixel_ratio, out);
        add_button(mouse_ranges, event.button.button, event.button.state, 0, out);
        break;
    case SDL_MOUSEWHEEL:
        out.push_back({.kind = EventKind::scroll, .position = {event.wheel.preciseX, -event.wheel.preciseY}});
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        add_button(pad_ranges, event.cbutton.button, event.cbutton.state, event.cbutton.which, out);
        break;
    case SDL_CONTROLLERAXISMOTION: add_axis(event.caxis, out); break;
    case SDL_CONTROLLERDEVICEADDED:
        // Only this event's `which` is a place in the list of devices; the others' is the lasting id.
        if (SDL_GameControllerOpen(event.cdevice.which)) {
            out.push_back({.kind = EventKind::pad_joined, .pad = SDL_JoystickGetDeviceInstanceID(event.cdevice.which)});
        }
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        if (SDL_GameController* pad = SDL_GameControllerFromInstanceID(event.cdevice.which)) {
            SDL_GameControllerClose(pad);
            out.push_back({.kind = EventKind::pad_left, .pad = event.cdevice.which});
        }
        break;
    default: break;
    }
}

} // namespace reprise::detail
