#pragma once

#include "audio/mixer.hpp"
#include "audio/voice.hpp"

namespace reprise {

/// The sound effects: which get a voice, and how loud each is on either side.
class Effects {
public:
    Effects(const Assets& assets, int limit);

    void play(const PlaySound& request, std::uint64_t scene, std::optional<std::uint64_t> key);
    void sustain(const PlaySound& request, std::uint64_t scene, std::uint64_t key);
    void stop(const StopSound& request);
    void stop_begun();
    void adjust(const AdjustSound& request);
    void set_ears(std::span<const Ear> ears) { ears_.assign(ears.begin(), ears.end()); }
    void update(float volume);
    int in_use() const;

    void mix_into(std::span<float> output, VoiceBuffers& buffers) noexcept;

private:
    /// `fading` still counts against the limit; `leaving` has given up its place, and ends within milliseconds.
    enum class Phase { free, waiting, playing, fading, leaving };

    /// What a position adds to a sound's own volume and pan.
    struct Heard {
        float volume = 1;
        float pan = 0;
    };

    struct Slot {
        Voice voice;
        Phase phase = Phase::free;
        PlaySound request;
        SoundClip clip;
        Heard heard;
        std::uint64_t scene = 0;
        std::uint64_t order = 0;
        std::optional<std::uint64_t> key;
        bool sustained = false;

        bool is_wanted() const { return phase == Phase::waiting || phase == Phase::playing; }
        bool counts() const { return phase == Phase::waiting || (phase != Phase::leaving && voice.is_playing()); }
        bool is_vacant() const { return phase != Phase::waiting && !voice.is_playing(); }
        void end(float fade_seconds);
    };

    Slot* make_room(const PlaySound& request);
    std::optional<Heard> hear(const PlaySound& request, std::uint64_t scene) const;
    void steer(Slot& slot, float volume) const;

    const Assets* assets_;
    int limit_;
    std::vector<Slot> slots_;
    std::vector<Ear> ears_;
    std::uint64_t next_order_ = 0;
};

} // namespace reprise
