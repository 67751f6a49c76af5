#include "audio/mixer.hpp"

#include "audio/effects.hpp"
#include "audio/jukebox.hpp"
#include "audio/ranges.hpp"
#include "core/internal.hpp"

namespace reprise {
namespace {

/// Turns the mix down at once where it would clip, and slowly up again. A mix within range passes untouched.
class Limiter {
public:
    void apply(std::span<float> output) {
        constexpr float recovery = 1 + 4.0f / Mixer::rate;
        for (std::size_t at = 0; at + 1 < output.size(); at += 2) {
            const float peak = std::max(std::abs(output[at]), std::abs(output[at + 1]));
            excess_ = std::max({excess_ / recovery, peak, 1.0f});
            output[at] /= excess_;
            output[at + 1] /= excess_;
        }
    }

private:
    float excess_ = 1;
};

} // namespace

struct Mixer::State {
    State(const Assets& assets, int voices) : effects(assets, voices), jukebox(assets) {}

    Effects effects;
    Jukebox jukebox;
    Volumes volumes;
    Limiter limiter;
    VoiceBuffers buffers;
};

Mixer::Mixer(const Assets& assets, SoundtrackOptions options) {
    if (options.voices < 1 || options.voices > 1024) fail("a mixer has 1 to 1024 voices, not {}", options.voices);
    state_ = std::make_unique<State>(assets, options.voices);
    // The audio thread must not be the one to build the filters.
    Resampler::for_step(1);
}

Mixer::~Mixer() = default;

void Mixer::play(const PlaySound& request, std::uint64_t scene) { state_->effects.play(request, scene, std::nullopt); }

void Mixer::sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key) {
    state_->effects.sustain(request, scene, key);
}

void Mixer::stop(const StopSound& request) { state_->effects.stop(request); }
void Mixer::stop_begun_sounds() { state_->effects.stop_begun(); }
void Mixer::adjust(const AdjustSound& request) { state_->effects.adjust(request); }
void Mixer::set_ears(std::span<const Ear> ears) { state_->effects.set_ears(ears); }
int Mixer::voices_in_use() const { return state_->effects.in_use(); }

void Mixer::play(const PlayMusic& request, double from_seconds) { state_->jukebox.play(request, from_seconds); }
void Mixer::stop(const StopMusic& request) { state_->jukebox.stop(request.fade_seconds); }
const PlayMusic& Mixer::music() const { return state_->jukebox.music(); }

void Mixer::set_volumes(const Volumes& volumes) { state_->volumes = volumes; }

void Mixer::update() {
    const auto scaled = [&](float volume) { return within(state_->volumes.master, 0, 1, 1) * within(volume, 0, 1, 1); };
    state_->effects.update(scaled(state_->volumes.effects));
    state_->jukebox.update(scaled(state_->volumes.music));
}

void Mixer::mix(std::span<float> output) noexcept {
    std::ranges::fill(output, 0.0f);
    state_->effects.mix_into(output, state_->buffers);
    state_->jukebox.mix_into(output, state_->buffers);
    state_->limiter.apply(output);
}

} // namespace reprise
