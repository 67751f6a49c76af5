#pragma once

#include <reprise/assets/assets.hpp>

#include "audio/buses.hpp"

#include <array>

namespace reprise {

/// The music: one track that plays, and those that are still fading out.
class MusicPlayer {
public:
    explicit MusicPlayer(const Assets& assets) : assets_(&assets) {}

    /// Starts music `from_seconds` into it, counting repeats. Throws an `Error` if it does not load.
    void play(const PlayMusic& request, double from_seconds = 0);
    void stop(float fade_seconds);
    /// The request last obeyed, even if its music has run out; an empty one after a stop.
    const PlayMusic& wanted() const { return wanted_; }
    void update(float volume, Buses& buses);

    void mix_into(Buses& buses, VoiceBuffers& buffers) noexcept;
    void forward_to(RemoteMixer& remote);

private:
    struct Slot {
        Voice voice;
        std::unique_ptr<MusicStream> stream;
        float volume = 1;
        Name bus;

        void set_params(float music_volume, Buses& buses);
    };

    void start(float volume, Buses& buses);

    const Assets* assets_;
    std::array<Slot, 4> slots_;
    PlayMusic wanted_;
    MusicTrack track_;
    /// Where `wanted_` is to start, until it has a slot.
    std::optional<double> pending_start_;
    Slot* current_ = nullptr;
};

} // namespace reprise
