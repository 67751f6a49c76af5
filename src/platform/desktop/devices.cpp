#include "platform/desktop/devices.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {
namespace {

using EventKind = DeviceEvent::Kind;

constexpr ButtonRange mouse_buttons{SDL_BUTTON_LEFT, SDL_BUTTON_X2, Control::mouse_left, Control::mouse_forward};
constexpr ButtonRange pad_buttons{SDL_CONTROLLER_BUTTON_A, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, Control::pad_a,
                                  Control::pad_right};
static_assert(mouse_buttons.lines_up() && pad_buttons.lines_up());

constexpr Control control_after(Control first, int steps) {
    return static_cast<Control>(static_cast<int>(first) + steps);
}

void add_button(Control control, Uint8 state, int pad, std::vector<DeviceEvent>& out) {
    if (control != Control::none)
        out.push_back({.control = control, .level = state == SDL_PRESSED ? 1.f : 0.f, .pad = pad});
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
    if (SDL_GetRelativeMouseMode()) return;
    out.push_back({.kind = EventKind::pointer, .position = Vec2(Vec2i{x, y}) * pixel_ratio});
}

InputDevice family_of(SDL_GameController* pad) {
    switch (SDL_GameControllerGetType(pad)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5: return InputDevice::playstation;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_LEFT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_RIGHT:
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: return InputDevice::nintendo;
    default: return InputDevice::xbox;
    }
}

} // namespace

void Devices::translate(const SDL_Event& event, Vec2 units, Vec2 pixels, std::vector<DeviceEvent>& out) {
    switch (event.type) {
    case SDL_MOUSEMOTION:
        // SDL repeats a finger as a mouse.
        if (event.motion.which == SDL_TOUCH_MOUSEID) break;
        if (SDL_GetRelativeMouseMode())
            out.push_back({.kind = EventKind::motion, .position = Vec2(Vec2i{event.motion.xrel, event.motion.yrel})});
        add_pointer(event.motion.x, event.motion.y, pixels / units, out);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event.button.which == SDL_TOUCH_MOUSEID) break;
        // The window may have changed under a pointer that stood still.
        add_pointer(event.button.x, event.button.y, pixels / units, out);
        add_button(mouse_buttons.control_of(event.button.button), event.button.state, 0, out);
        break;
    case SDL_MOUSEWHEEL:
        out.push_back({.kind = EventKind::scroll, .position = {event.wheel.preciseX, -event.wheel.preciseY}});
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP: add_finger(event.tfinger, pixels, out); break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        add_button(pad_buttons.control_of(event.cbutton.button), event.cbutton.state, event.cbutton.which, out);
        break;
    case SDL_CONTROLLERAXISMOTION: add_axis(event.caxis, out); break;
    case SDL_CONTROLLERDEVICEADDED:
        // Only this event's `which` is a place in the list of devices; the others' is the lasting id.
        if (SDL_GameController* pad = SDL_GameControllerOpen(event.cdevice.which)) {
            out.push_back({.kind = EventKind::pad_joined,
                           .pad = SDL_JoystickGetDeviceInstanceID(event.cdevice.which),
                           .family = family_of(pad)});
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

void Devices::add_finger(const SDL_TouchFingerEvent& event, Vec2 pixels, std::vector<DeviceEvent>& out) {
    // A trackpad reports fingers too, and they are not on the screen.
    if (event.touchId == SDL_MOUSE_TOUCHID || SDL_GetTouchDeviceType(event.touchId) > SDL_TOUCH_DEVICE_DIRECT) return;
    auto finger = std::ranges::find_if(fingers_, [&](const Finger& known) {
        return known.down && known.screen == event.touchId && known.id == event.fingerId;
    });
    if (finger == fingers_.end() && event.type == SDL_FINGERDOWN)
        finger = std::ranges::find(fingers_, false, &Finger::down);
    if (finger == fingers_.end()) return;
    *finger = {event.touchId, event.fingerId, event.type != SDL_FINGERUP, Vec2{event.x, event.y} * pixels};
    out.push_back({.kind = EventKind::pointer,
                   .level = finger->down ? 1.f : 0.f,
                   .position = finger->position,
                   .finger = static_cast<int>(finger - fingers_.begin())});
}

void Devices::lift_fingers(std::vector<DeviceEvent>& out) {
    for (int number = 0; number < max_fingers; ++number) {
        if (std::exchange(fingers_[number].down, false))
            out.push_back({.kind = EventKind::pointer, .position = fingers_[number].position, .finger = number});
    }
}

} // namespace reprise::detail
