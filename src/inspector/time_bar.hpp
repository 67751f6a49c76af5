#pragma once

#include "inspector/desk.hpp"

#include <reprise/platform/control.hpp>

namespace reprise::inspector {

/// The buttons that steer time, the timeline under them, and any message about the run.
void draw_time_bar(Desk& desk);

/// Does what a key stands for in that bar. False if it stands for nothing.
bool use_time_key(Desk& desk, Control key);

/// The run's state in a few words, in the colour that goes with it.
void draw_status(const Playback& playback);

} // namespace reprise::inspector
