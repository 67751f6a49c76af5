#pragma once

#include <memory>
#include <string>
#include <vector>

namespace reprise {

class AssetSource;

/// A sound effect, decoded whole. Copies share the samples, so a voice can outlive a reload.
struct SoundClip {
    /// A longer file is refused: over 11 minutes at 48 kHz.
    static constexpr std::size_t max_frames = std::size_t{1} << 25;

    int rate = 48000;
    /// 1 or 2; samples are interleaved, from -1 to 1.
    int channels = 1;
    std::shared_ptr<const std::vector<float>> samples{};

    /// Its length, in samples of one channel.
    std::size_t frames() const { return samples ? samples->size() / channels : 0; }
    /// The bytes that it holds.
    std::size_t memory() const { return frames() * channels * sizeof(float); }

    /// Decodes WAV, Ogg Vorbis, Opus, MP3, FLAC or a tracker module.
    static SoundClip load(const AssetSource& source);
};

/// Music, kept as its file and decoded as it plays.
struct MusicTrack {
    /// The file's name, for messages and for telling a tracker module.
    std::string name{};
    std::shared_ptr<const std::string> bytes{};
    double seconds = 0;

    /// Takes the formats that `SoundClip` does, and checks that the file opens and is whole.
    static MusicTrack load(const AssetSource& source);
};

} // namespace reprise
