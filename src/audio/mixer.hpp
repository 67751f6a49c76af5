#pragma once

#include <reprise/audio/clips.hpp>
#include <reprise/audio/soundtrack.hpp>
#include <reprise/components/sound.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace reprise {

class Assets;

/// A view of a scene, from which its sounds with a position are heard. Those in view are at full volume; the rest fade
/// to nothing over the length of the view's diagonal. Of several ears in a scene, the one that hears best counts.
struct Ear {
    std::uint64_t scene = 0;
    Vec2 center{};
    /// The view's size in the world.
    Vec2 size{};
    float rotation = 0;
};

/// Mixes sound effects and music. `mix` is for the audio thread, and all else for the game's.
/// Values out of range are brought into it, and an empty handle plays nothing.
class Mixer {
public:
    static constexpr int rate = Soundtrack::rate;
    static constexpr int channels = Soundtrack::channels;

    /// `assets` must outlive the mixer.
    explicit Mixer(const Assets& assets, SoundtrackOptions options = {});
    ~Mixer();

    /// Starts a sound at the next `update`, heard by the ears of `scene`. Throws an `Error` if it cannot be loaded.
    void play(const PlaySound& request, std::uint64_t scene = 0);
    /// Keeps a sound looping, as `request` now describes it. It stops at the first `update` that follows no such call
    /// with the same `scene` and `key`.
    void sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key);
    void stop(const StopSound& request);
    /// Stops what `play` started before the last `update`.
    void stop_begun_sounds();
    void adjust(const AdjustSound& request);

    /// Starts music `from_seconds` into it, counting repeats. Throws an `Error` if it cannot be loaded.
    void play(const PlayMusic& request, double from_seconds = 0);
    void stop(const StopMusic& request);
    /// The request last obeyed, even if its music has run out; an empty one after a stop.
    const PlayMusic& music() const;

    void set_volumes(const Volumes& volumes);
    void set_ears(std::span<const Ear> ears);

    /// Hands over what was asked for, and decodes music ahead. Call it once a tick or frame.
    void update();
    /// How many sound effects are playing or about to.
    int voices_in_use() const;

    /// Overwrites `output` with the next interleaved stereo frames, limited to -1 to 1.
    /// It neither allocates, frees nor waits.
    void mix(std::span<float> output) noexcept;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise
