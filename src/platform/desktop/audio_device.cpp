#include <reprise/platform/audio_device.hpp>

#include "core/internal.hpp"
#include "platform/desktop/subsystem.hpp"
#include "platform/desktop/system_library.hpp"

#include <chrono>

namespace reprise {
namespace {

/// ALSA prints eight lines on each attempt to open a device that is not there.
class SilenceAlsa {
public:
    SilenceAlsa() { set_handler(ignore); }
    ~SilenceAlsa() { set_handler(nullptr); }

private:
    static void ignore(const char*, int, const char*, int, const char*, ...) {}
    void set_handler(decltype(&ignore) handler) const { alsa_.call<int>("snd_lib_error_set_handler", handler); }

    detail::SystemLibrary alsa_{"libasound.so.2"};
};

} // namespace

struct AudioDevice::State {
    /// Opens the default device in the place of any other. False if there is none.
    bool open() {
        SDL_AudioSpec format{};
        format.freq = rate;
        format.format = AUDIO_F32SYS;
        format.channels = 2;
        format.samples = 512;
        format.userdata = &source;
        format.callback = [](void* fill, Uint8* bytes, int size) {
            (*static_cast<Source*>(fill))({reinterpret_cast<float*>(bytes), size / sizeof(float)});
        };
        // With no change allowed, SDL converts to whatever the device takes.
        const SDL_AudioDeviceID opened = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
        if (opened == 0) return false;
        // The new one is still paused, so two threads never call the source at once.
        if (device != 0) SDL_CloseAudioDevice(device);
        device = opened;
        SDL_PauseAudioDevice(device, 0);
        return true;
    }

    int rate;
    Source source;
    SilenceAlsa silence{};
    detail::Subsystem audio{SDL_INIT_AUDIO};
    SDL_AudioDeviceID device = 0;
    std::chrono::steady_clock::time_point next_attempt{};
};

AudioDevice::AudioDevice(int rate, Source source) : state_(new State{rate, std::move(source)}) {
    if (!state_->audio.started() || !state_->open()) fail("no audio device ({})", SDL_GetError());
}

AudioDevice::~AudioDevice() { SDL_CloseAudioDevice(state_->device); }

void AudioDevice::keep_playing() {
    const auto now = std::chrono::steady_clock::now();
    if (SDL_GetAudioDeviceStatus(state_->device) != SDL_AUDIO_STOPPED || now < state_->next_attempt) return;
    // An attempt can cost a frame.
    state_->next_attempt = now + std::chrono::seconds{2};
    state_->open();
}

} // namespace reprise
