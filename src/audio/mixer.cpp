#include "audio/mixer.hpp"

#include "audio/ranges.hpp"

namespace reprise {

Mixer::Mixer(const Assets& assets, SoundtrackOptions options) : effects(assets, options.voices), music(assets) {
    // The audio thread must not be the one to build the filters.
    Resampler::for_step(1);
}

void Mixer::update() {
    const auto scaled = [&](float volume) { return clamped(volumes.master, 0, 1, 1) * clamped(volume, 0, 1, 1); };
    effects.update(scaled(volumes.effects), buses);
    music.update(scaled(volumes.music), buses);
    buses.update();
}

void Mixer::mix(std::span<float> output) noexcept {
    for (std::size_t at = 0; at < output.size(); at += 2 * VoiceBuffers::block) {
        buses.begin(std::min(output.size() - at, 2 * VoiceBuffers::block));
        effects.mix_into(buses, buffers_);
        music.mix_into(buses, buffers_);
        std::ranges::copy(buses.end(), output.subspan(at).begin());
    }

    // The limiter turns the mix down at once where it would clip, and slowly up again. It leaves the rest untouched.
    constexpr float recovery = 1 + 4.0f / rate;
    for (std::size_t at = 0; at + 1 < output.size(); at += 2) {
        const float peak = std::max(std::abs(output[at]), std::abs(output[at + 1]));
        excess_ = std::max({excess_ / recovery, peak, 1.0f});
        output[at] /= excess_;
        output[at + 1] /= excess_;
    }
}

} // namespace reprise
