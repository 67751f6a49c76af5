#pragma once

#include <reprise/app/settings.hpp>
#include <reprise/audio/soundtrack.hpp>

#include <optional>

namespace reprise {

/// Where a soundtrack is heard: the default device, or the page.
class AudioSink {
public:
    virtual ~AudioSink() = default;

    /// False while nothing can be heard, as in a browser before the player's first gesture.
    virtual bool is_open() = 0;
    /// Call it after each `Soundtrack::update`.
    virtual void keep_playing() = 0;
};

/// Throws an `Error` if there is no device. `soundtrack` must outlive the speaker.
std::unique_ptr<AudioSink> open_speaker(Soundtrack& soundtrack);

/// A run's sound on the speaker, if there is one.
class AudioOutput {
public:
    AudioOutput(Simulation& simulation, int voices);

    /// Call it before a frame's ticks. Music keeps to real time, so it must seek after a pause or a fast-forward, and
    /// when the speaker opens.
    void set_speed(double speed);
    void update(const Settings& settings);

private:
    std::optional<Soundtrack> soundtrack_;
    std::unique_ptr<AudioSink> speaker_;
    double speed_ = 1;
    bool is_open_ = true;
};

} // namespace reprise
