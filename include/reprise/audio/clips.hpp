#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace reprise {

class AssetSource;

/// The part of a sound that repeats, in frames: from `start` to just before `end`. An `end` of 0 is the sound's own.
struct LoopPoints {
    std::uint64_t start = 0;
    std::uint64_t end = 0;

    friend bool operator==(LoopPoints, LoopPoints) = default;
};

/// A sound effect, decoded whole. Copies share the samples, so a voice can outlive a reload.
struct SoundClip {
    /// Over 11 minutes at 48 kHz. A longer file plays only as music.
    static constexpr std::size_t max_frames = std::size_t{1} << 25;

    int rate = 48000;
    /// 1 or 2; samples are interleaved, from -1 to 1.
    int channels = 1;
    std::shared_ptr<const std::vector<float>> samples{};
    /// From the file's tags, or its `smpl` chunk.
    LoopPoints loop{};
    /// The file has more than `max_frames`, so there are no samples, and `PlaySound` throws an `Error`.
    bool too_long = false;

    /// Its length, in samples of one channel.
    std::size_t frames() const { return samples ? samples->size() / channels : 0; }
    /// The bytes that it holds.
    std::size_t memory() const { return frames() * channels * sizeof(float); }

    /// Decodes WAV, Ogg Vorbis, Opus, MP3, FLAC or a tracker module. More than two channels are mixed down.
    static SoundClip load(const AssetSource& source);
};

/// Music, kept as its file and decoded as it plays.
struct MusicTrack {
    /// The file's name, for messages and for telling a tracker module.
    std::string name{};
    std::shared_ptr<const std::string> bytes{};
    double seconds = 0;
    /// From the file's tags, or its `smpl` chunk.
    LoopPoints loop{};

    /// Takes the formats that `SoundClip` does, and checks that the file opens and is whole.
    static MusicTrack load(const AssetSource& source);
};

} // namespace reprise
