#pragma once

#include "audio/stream.hpp"

namespace reprise {

struct StereoGain {
    float left = 0;
    float right = 0;
};

/// One sound being played: all that the game's thread and the audio thread share. While it is not playing it belongs
/// to the first; while it is, to the second, and the first only steers it through atomics.
class Voice {
public:
    struct Source {
        std::span<const float> samples{};
        int channels = 1;
        int rate = 0;
        bool loop = false;
        /// If set, `samples` is its ring.
        MusicStream* stream = nullptr;
    };

    /// Game thread. The source must stay until the voice is no longer playing.
    void start(const Source& source, float fade_seconds);
    /// Game thread: the voice glides to this gain. Call it before `start` too.
    void steer(StereoGain gain, float pitch);
    /// Game thread: fades out and ends, never so fast as to click.
    void stop(float fade_seconds);
    bool is_playing() const { return playing_.load(std::memory_order_acquire); }

    /// Audio thread: adds the next frames to interleaved stereo.
    void mix_into(std::span<float> output) noexcept;

private:
    struct Frame {
        float left = 0;
        float right = 0;
    };

    Frame frame_at(std::size_t index) const;
    Frame interpolate(std::uint64_t end) const;
    void advance(double step);

    std::atomic<bool> playing_ = false;
    std::atomic<float> target_left_ = 0;
    std::atomic<float> target_right_ = 0;
    std::atomic<float> pitch_ = 1;
    /// The change of `fade_` from one frame to the next.
    std::atomic<float> fade_step_ = 0;
    static_assert(std::atomic<float>::is_always_lock_free && std::atomic<std::uint64_t>::is_always_lock_free);

    Source source_;
    std::size_t length_ = 0;
    /// The position in frames since the start, that within the samples, and the way to the next frame.
    std::uint64_t position_ = 0;
    std::size_t index_ = 0;
    double fraction_ = 0;
    StereoGain gain_;
    double fade_ = 0;
};

} // namespace reprise
