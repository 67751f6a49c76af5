#pragma once

#include "audio/bus_controls.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace reprise {

class Soundtrack;

/// A mixer that shares no memory with the game, as a browser's audio thread does. It does the work of `Mixer::mix` on
/// copies of the samples, which it gets well ahead. So it plays on through a late frame, yet obeys each change at once.
class RemoteMixer {
public:
    struct Controls {
        float left = 1;
        float right = 1;
        float pitch = 1;
        /// The change in a second of the voice's fade, which lies between 0 and 1. It ends on falling to 0.
        double fade_speed = 0;
        int bus = 0;
    };

    virtual ~RemoteMixer() = default;

    /// Makes a voice, and gives its id. It plays its samples from frame `first` on, once `control` has been called.
    virtual int start(int channels, int rate, std::uint64_t first, bool fades_in) = 0;
    /// Adds to a voice's samples: all the new frames of one channel, and then those of the other.
    virtual void append(int voice, std::span<const float> samples, bool is_last) = 0;
    /// Call it on each frame. Gives a frame that the voice has lately reached, or nothing once it has ended.
    virtual std::optional<std::uint64_t> control(int voice, const Controls& controls) = 0;
    /// Call it on each frame, for each bus from 0 up. The others feed bus 0.
    virtual void control_bus(int bus, const BusControls& controls) = 0;

    /// Hands a soundtrack's voices over. Call it after each `Soundtrack::update`, and never call `Soundtrack::mix`.
    void play(Soundtrack& soundtrack);
};

} // namespace reprise
