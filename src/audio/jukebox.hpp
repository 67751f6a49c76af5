#pragma once

#include "audio/mixer.hpp"
#include "audio/voice.hpp"

#include <array>

namespace reprise {

/// The music: one track that plays, and those that are still fading out.
class Jukebox {
public:
    explicit Jukebox(const Assets& assets) : assets_(&assets) {}

    void play(const PlayMusic& request, double from_seconds);
    void stop(float fade_seconds);
    const PlayMusic& music() const { return wanted_; }
    void update(float volume);

    void mix_into(std::span<float> output, VoiceBuffers& buffers) noexcept;

private:
    struct Deck {
        Voice voice;
        std::unique_ptr<MusicStream> stream;
        float volume = 1;

        void steer(float music_volume) { voice.steer({volume * music_volume, volume * music_volume}, 1); }
    };

    void start(float volume);

    const Assets* assets_;
    std::array<Deck, 4> decks_;
    PlayMusic wanted_;
    MusicTrack track_;
    /// Where `wanted_` is to start, until it has a deck.
    std::optional<double> cue_;
    Deck* current_ = nullptr;
};

} // namespace reprise
