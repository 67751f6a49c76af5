#pragma once

#include <reprise/assets/assets.hpp>

#include "audio/buses.hpp"

namespace reprise {

/// A view of a scene, from which its sounds with a position are heard. Those in view are at full volume; the rest fade
/// to nothing over the length of the view's diagonal. Of several listeners in a scene, the nearest counts.
struct AudioListener {
    std::uint64_t scene = 0;
    Vec2 center{};
    /// The view's size in the world.
    Vec2 size{};
    float rotation = 0;
};

/// The sound effects: which get a voice, and how loud each is on either side.
class EffectPlayer {
public:
    EffectPlayer(const Assets& assets, int limit);

    /// Starts a sound at the next `update`, heard by the listeners of `scene`. Throws an `Error` if it does not load.
    void play(const PlaySound& request, std::uint64_t scene = 0, std::optional<std::uint64_t> key = {});
    /// Keeps a sound looping, as `request` now describes it. It stops at the first `update` that follows no such call
    /// with the same `scene` and `key`.
    void sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key);
    void stop(const StopSound& request);
    /// Stops what `play` started before the last `update`.
    void stop_started();
    void adjust(const AdjustSound& request);
    void update(float volume, Buses& buses);
    /// How many sounds are playing or about to.
    int in_use() const;

    void mix_into(Buses& buses, VoiceBuffers& buffers) noexcept;
    void forward_to(RemoteMixer& remote);

    std::vector<AudioListener> listeners;

private:
    /// `fading` still counts against the limit; `stopping` has given up its place, and ends within milliseconds.
    enum class Phase { free, waiting, playing, fading, stopping };

    /// What a position adds to a sound's own volume and pan.
    struct Spatialization {
        float volume = 1;
        float pan = 0;
    };

    struct Slot {
        Voice voice;
        Phase phase = Phase::free;
        PlaySound request;
        SoundClip clip;
        Spatialization spatial;
        std::uint64_t scene = 0;
        std::uint64_t order = 0;
        std::optional<std::uint64_t> key;
        bool sustained = false;

        bool is_wanted() const { return phase == Phase::waiting || phase == Phase::playing; }
        bool counts() const { return phase == Phase::waiting || (phase != Phase::stopping && voice.is_playing()); }
        bool is_vacant() const { return phase != Phase::waiting && !voice.is_playing(); }
        void end(float fade_seconds);
    };

    Slot* allocate_slot(const PlaySound& request);
    std::optional<Spatialization> spatialize(const PlaySound& request, std::uint64_t scene) const;
    void set_params(Slot& slot, float volume, Buses& buses) const;

    const Assets* assets_;
    int limit_;
    std::vector<Slot> slots_;
    std::uint64_t next_order_ = 0;
};

} // namespace reprise
