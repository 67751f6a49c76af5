#pragma once

#include <reprise/platform/device_event.hpp>

#include <SDL.h>

#include <array>
#include <vector>

namespace reprise::detail {

/// A range of SDL's codes whose controls are in the same order.
struct ButtonRange {
    int first_code, last_code;
    Control first, last;

    /// `none` for a code outside it.
    constexpr Control control_of(int code) const {
        if (code < first_code || code > last_code) return Control::none;
        return static_cast<Control>(static_cast<int>(first) + code - first_code);
    }
    constexpr bool lines_up() const { return control_of(last_code) == last; }
};

/// Turns SDL's events of the mouse, touch screens and gamepads into `DeviceEvent`s, and keeps gamepads open while they
/// are plugged in.
class Devices {
public:
    /// Appends what an event means, if anything. The window has the size `units` for SDL, and `pixels` real pixels.
    void translate(const SDL_Event& event, Vec2 units, Vec2 pixels, std::vector<DeviceEvent>& out);
    /// Appends the lifting of each finger that is down.
    void lift_fingers(std::vector<DeviceEvent>& out);

private:
    struct Finger {
        SDL_TouchID screen = 0;
        SDL_FingerID id = 0;
        bool down = false;
        Vec2 position{};
    };

    void add_finger(const SDL_TouchFingerEvent& event, Vec2 pixels, std::vector<DeviceEvent>& out);

    std::array<Finger, max_fingers> fingers_{}; ///< by `DeviceEvent::finger`
};

} // namespace reprise::detail
