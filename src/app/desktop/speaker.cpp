#include "app/audio_output.hpp"

#include <reprise/platform/audio_device.hpp>

namespace reprise {
namespace {

class DeviceSpeaker final : public AudioSink {
public:
    explicit DeviceSpeaker(Soundtrack& soundtrack)
        : device_(Soundtrack::rate, [&soundtrack](std::span<float> samples) { soundtrack.mix(samples); }) {}

    bool is_open() override { return true; }
    void keep_playing() override { device_.keep_playing(); }

private:
    AudioDevice device_;
};

} // namespace

std::unique_ptr<AudioSink> open_speaker(Soundtrack& soundtrack) { return std::make_unique<DeviceSpeaker>(soundtrack); }

} // namespace reprise
