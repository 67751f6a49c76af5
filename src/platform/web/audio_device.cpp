#include <reprise/platform/audio_device.hpp>

namespace reprise {

struct AudioDevice::State {};
AudioDevice::AudioDevice(int, Source) {}
AudioDevice::~AudioDevice() = default;
void AudioDevice::keep_playing() {}

} // namespace reprise
