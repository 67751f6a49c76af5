#include <reprise/platform/audio_device.hpp>

#include "core/fail.hpp"
#include "platform/subsystem.hpp"

namespace reprise {

struct AudioDevice::State {
    Source source;
    detail::Subsystem audio{SDL_INIT_AUDIO};
    SDL_AudioDeviceID device = 0;
};

AudioDevice::AudioDevice(int rate, Source source) : state_(std::make_unique<State>()) {
    state_->source = std::move(source);
    SDL_AudioSpec format{};
    format.freq = rate;
    format.format = AUDIO_F32SYS;
    format.channels = 2;
    format.samples = 512;
    format.userdata = &state_->source;
    format.callback = [](void* fill, Uint8* bytes, int size) {
        (*static_cast<Source*>(fill))({reinterpret_cast<float*>(bytes), size / sizeof(float)});
    };
    // With no change allowed, SDL converts to whatever the device takes.
    if (state_->audio.started()) state_->device = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
    if (state_->device == 0) fail("no audio device ({})", SDL_GetError());
    SDL_PauseAudioDevice(state_->device, 0);
}

AudioDevice::~AudioDevice() { SDL_CloseAudioDevice(state_->device); }

} // namespace reprise
