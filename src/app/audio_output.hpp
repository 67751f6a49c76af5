#pragma once

#include "app/frontend.hpp"
#include "app/warn.hpp"

#include <reprise/audio/soundtrack.hpp>
#include <reprise/platform/audio_device.hpp>

namespace reprise {

/// A run's sound on the default device, if there is one.
class AudioOutput {
public:
    AudioOutput(Simulation& simulation, int voices)
        : soundtrack_(std::in_place, simulation, SoundtrackOptions{voices}) {
        try {
            device_.emplace(Soundtrack::rate, [this](std::span<float> samples) { soundtrack_->mix(samples); });
        } catch (const Error& error) {
            warn("{}; playing without sound", error.what());
            soundtrack_.reset();
        }
    }

    /// Call it before a frame's ticks. Music keeps to real time, so it must seek after a pause or a fast-forward.
    void set_speed(double speed) {
        if (soundtrack_ && speed != speed_ && (speed == 1 || speed_ == 0)) soundtrack_->skip();
        speed_ = speed;
    }

    void update(const Settings& settings) {
        if (!soundtrack_) return;
        soundtrack_->set_volumes(speed_ > 0 ? volumes_of(settings) : Volumes{0, 0, 0});
        soundtrack_->update();
        device_->keep_playing();
    }

private:
    std::optional<Soundtrack> soundtrack_;
    std::optional<AudioDevice> device_;
    double speed_ = 1;
};

} // namespace reprise
