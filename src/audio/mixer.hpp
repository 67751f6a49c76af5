#pragma once

#include "audio/effect_player.hpp"
#include "audio/music_player.hpp"

#include <reprise/audio/soundtrack.hpp>

namespace reprise {

/// Mixes sound effects and music. `mix` is for the audio thread, and all else for the game's.
/// Values out of range are brought into it, and an empty handle plays nothing.
class Mixer {
public:
    static constexpr int rate = Soundtrack::rate;
    static constexpr int channels = Soundtrack::channels;

    /// `assets` must outlive the mixer.
    explicit Mixer(const Assets& assets, SoundtrackOptions options = {});

    /// Hands over what was asked for, and decodes music ahead. Call it once a tick or frame.
    void update();

    /// Overwrites `output` with the next interleaved stereo frames, limited to -1 to 1.
    /// It neither allocates, frees nor waits.
    void mix(std::span<float> output) noexcept;

    EffectPlayer effects;
    MusicPlayer music;
    Buses buses;
    Volumes volumes;

private:
    /// What the limiter divides the mix by.
    float excess_ = 1;
    VoiceBuffers buffers_;
};

} // namespace reprise
