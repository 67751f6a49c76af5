#pragma once

#include <reprise/platform/device_event.hpp>

#include <SDL.h>

#include <vector>

namespace reprise::detail {

/// Appends what an event of SDL's means, if anything, and keeps gamepads open while they are plugged in. `pixel_ratio`
/// turns the window's units into real pixels.
void translate_event(const SDL_Event& event, Vec2 pixel_ratio, std::vector<DeviceEvent>& out);

} // namespace reprise::detail
