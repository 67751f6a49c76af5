#pragma once

#include <reprise/components/sound.hpp>

namespace reprise {

/// What the game's thread asks of a bus. The audio thread glides to each value.
struct BusControls {
    float gain = 1;
    float cutoff = SetBus::no_low_pass;
    float reverb_amount = 0;
    float reverb_seconds = 1;
    float reverb_damping = 0;
    /// When this changes, what is ringing fades out at once.
    int reverb_cuts = 0;
    /// A second gain, and by how much it may change in a second.
    float ducked = 1;
    float ducking_speed = 1;
};

} // namespace reprise
