#include "audio/mixer.hpp"

#include "audio/ranges.hpp"
#include "core/internal.hpp"

namespace reprise {
namespace {

int checked_voice_count(int voices) {
    if (voices < 1 || voices > 1024) fail("a mixer has 1 to 1024 voices, not {}", voices);
    return voices;
}

} // namespace

Mixer::Mixer(const Assets& assets, SoundtrackOptions options)
    : effects_(assets, checked_voice_count(options.voices)), music_(assets) {
    // The audio thread must not be the one to build the filters.
    Resampler::for_step(1);
}

void Mixer::update() {
    const auto scaled = [&](float volume) { return clamped(volumes_.master, 0, 1, 1) * clamped(volume, 0, 1, 1); };
    effects_.update(scaled(volumes_.effects));
    music_.update(scaled(volumes_.music));
}

void Mixer::mix(std::span<float> output) noexcept {
    std::ranges::fill(output, 0.0f);
    effects_.mix_into(output, buffers_);
    music_.mix_into(output, buffers_);
    limit(output);
}

/// Turns the mix down at once where it would clip, and slowly up again. A mix within range passes untouched.
void Mixer::limit(std::span<float> output) noexcept {
    constexpr float recovery = 1 + 4.0f / rate;
    for (std::size_t at = 0; at + 1 < output.size(); at += 2) {
        const float peak = std::max(std::abs(output[at]), std::abs(output[at + 1]));
        excess_ = std::max({excess_ / recovery, peak, 1.0f});
        output[at] /= excess_;
        output[at + 1] /= excess_;
    }
}

} // namespace reprise
