#include <reprise/platform/audio_device.hpp>

#include "platform/page_mixer.hpp"

#include <vector>

namespace reprise {

/// No thread can call the source, so it is read ahead on each frame, and played as one voice of the page's mixer.
struct AudioDevice::State {
    int rate;
    Source source;
    PageMixer mixer{};
    std::optional<int> voice{};
    std::uint64_t sent = 0;
};

AudioDevice::AudioDevice(int rate, Source source) : state_(new State{rate, std::move(source)}) {}

AudioDevice::~AudioDevice() {
    if (!state_->voice) return;
    state_->mixer.append(*state_->voice, {}, true);
    state_->mixer.flush();
}

void AudioDevice::keep_playing() {
    State& state = *state_;
    if (!state.mixer.is_open()) return;
    std::optional<std::uint64_t> played = state.voice ? state.mixer.control(*state.voice, {}) : std::nullopt;
    if (!played) {
        state.voice = state.mixer.start(2, state.rate, 0, false);
        state.sent = 0;
        played = state.mixer.control(*state.voice, {});
    }

    const std::uint64_t goal = played.value_or(0) + state.rate / 8;
    if (goal > state.sent) {
        const auto frames = static_cast<std::size_t>(goal - state.sent);
        std::vector<float> interleaved(2 * frames);
        state.source(interleaved);
        std::vector<float> planar(2 * frames);
        for (std::size_t i = 0; i < frames; ++i) {
            planar[i] = interleaved[2 * i];
            planar[frames + i] = interleaved[2 * i + 1];
        }
        state.mixer.append(*state.voice, planar, false);
        state.sent = goal;
    }
    state.mixer.flush();
}

} // namespace reprise
