#pragma once

#include "platform/subsystem.hpp"

#include <reprise/platform/device_event.hpp>

#include <vector>

namespace reprise::detail {

/// Turns SDL's input events into ours, and keeps gamepads open while they are plugged in.
class Devices {
public:
    /// Appends what `event` means, if anything. `pixel_ratio` turns the window's units into real pixels.
    void translate(const SDL_Event& event, Vec2 pixel_ratio, std::vector<DeviceEvent>& out);

private:
    // Stopping it closes the gamepads. If it cannot start, the keyboard still works.
    Subsystem gamepads_{SDL_INIT_GAMECONTROLLER};
};

} // namespace reprise::detail
