#pragma once

#include <functional>
#include <memory>
#include <span>

namespace reprise {

/// The default sound device, playing for as long as this lives.
class AudioDevice {
public:
    /// Overwrites its argument with the next interleaved stereo frames. It runs on the audio thread.
    /// In a browser it runs inside `keep_playing`, an eighth of a second ahead, and only while sound can be heard.
    using Source = std::function<void(std::span<float>)>;

    /// `rate` is in frames a second. Throws an `Error` if there is no device.
    AudioDevice(int rate, Source source);
    ~AudioDevice();

    /// Call it on each frame. If the device has been unplugged, it moves to the default one, as soon as there is one.
    /// Meanwhile `source` is still called at its pace.
    void keep_playing();

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
