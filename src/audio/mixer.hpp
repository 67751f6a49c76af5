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

    /// Starts a sound at the next `update`, heard by the listeners of `scene`. Throws an `Error` if it cannot be
    /// loaded.
    void play(const PlaySound& request, std::uint64_t scene = 0) { effects_.play(request, scene, std::nullopt); }
    /// Keeps a sound looping, as `request` now describes it. It stops at the first `update` that follows no such call
    /// with the same `scene` and `key`.
    void sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key) {
        effects_.sustain(request, scene, key);
    }
    void stop(const StopSound& request) { effects_.stop(request); }
    /// Stops what `play` started before the last `update`.
    void stop_started_sounds() { effects_.stop_started(); }
    void adjust(const AdjustSound& request) { effects_.adjust(request); }

    /// Starts music `from_seconds` into it, counting repeats. Throws an `Error` if it cannot be loaded.
    void play(const PlayMusic& request, double from_seconds = 0) { music_.play(request, from_seconds); }
    void stop(const StopMusic& request) { music_.stop(request.fade_seconds); }
    /// The request last obeyed, even if its music has run out; an empty one after a stop.
    const PlayMusic& music() const { return music_.music(); }

    void set_volumes(const Volumes& volumes) { volumes_ = volumes; }
    void set_listeners(std::span<const AudioListener> listeners) { effects_.set_listeners(listeners); }

    /// Hands over what was asked for, and decodes music ahead. Call it once a tick or frame.
    void update();
    /// How many sound effects are playing or about to.
    int voices_in_use() const { return effects_.in_use(); }

    /// Overwrites `output` with the next interleaved stereo frames, limited to -1 to 1.
    /// It neither allocates, frees nor waits.
    void mix(std::span<float> output) noexcept;

private:
    void limit(std::span<float> output) noexcept;

    EffectPlayer effects_;
    MusicPlayer music_;
    Volumes volumes_;
    /// What the limiter divides the mix by.
    float excess_ = 1;
    VoiceBuffers buffers_;
};

} // namespace reprise
