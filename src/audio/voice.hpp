#pragma once

#include "audio/remote_mixer.hpp"
#include "audio/resampler.hpp"
#include "audio/stream.hpp"

#include <array>

namespace reprise {

struct StereoGain {
    float left = 0;
    float right = 0;
};

/// The audio thread's working memory, which the voices use in turn.
struct VoiceBuffers {
    static constexpr std::size_t block = 512;

    /// A stretch of one channel of the source, with its loop unrolled.
    std::array<float, 2 * Resampler::max_reach + 2048> input{};
    /// Each channel at the mixer's rate.
    std::array<std::array<float, block>, 2> output{};
};

/// One sound being played: all that the game's thread and the audio thread share. While it is not playing it belongs
/// to the first; while it is, to the second, and the first only controls it through atomics.
class Voice {
public:
    struct Source {
        std::span<const float> samples{};
        int channels = 1;
        int rate = 0;
        std::optional<LoopPoints> loop{};
        /// If set, `samples` is its ring.
        MusicStream* stream = nullptr;
    };

    /// Game thread. The source must stay until the voice is no longer playing.
    void start(const Source& source, float fade_seconds);
    /// Game thread: the voice glides to this gain. Call it before `start` too.
    void set_params(StereoGain gain, float pitch, int bus);
    int bus() const { return bus_; }
    /// Game thread: fades out and ends, never so fast as to click.
    void stop(float fade_seconds);
    bool is_playing() const { return playing_.load(std::memory_order_acquire); }

    /// Audio thread: adds the next frames to interleaved stereo.
    void mix_into(std::span<float> output, VoiceBuffers& buffers) noexcept;
    /// Game thread, on each frame, in the place of `mix_into`: has `remote` play it.
    void forward_to(RemoteMixer& remote);

private:
    /// The frame after the last that there is so far.
    std::uint64_t end_of_source() const;
    void send_ahead(RemoteMixer& remote, int id);
    /// Copies one channel from frame `first` on. Before the start, and from `end` on, there is silence.
    void gather(int channel, std::int64_t first, std::uint64_t end, std::span<float> into) const;
    void render(std::size_t frames, double step, std::uint64_t end, VoiceBuffers& buffers) const;
    void add_to(std::span<float> output, const VoiceBuffers& buffers, float fade_step);

    std::atomic<bool> playing_ = false;
    std::atomic<float> target_left_ = 0;
    std::atomic<float> target_right_ = 0;
    std::atomic<float> pitch_ = 1;
    std::atomic<int> bus_ = 0;
    /// The change of `fade_` from one frame to the next.
    std::atomic<float> fade_step_ = 0;
    static_assert(std::atomic<float>::is_always_lock_free && std::atomic<std::uint64_t>::is_always_lock_free);

    Source source_;
    /// On reaching the frame `wrap_at_` of the samples, a loop or a ring goes on from `wrap_to_`.
    std::uint64_t wrap_at_ = 0;
    std::uint64_t wrap_to_ = 0;
    /// The position in frames since the start, and the way to the next frame.
    std::uint64_t position_ = 0;
    double fraction_ = 0;
    StereoGain gain_;
    double fade_ = 0;

    /// Its id in a `RemoteMixer`, how many frames that has got, and whether they are all.
    std::optional<int> remote_id_;
    std::uint64_t sent_ = 0;
    bool has_sent_all_ = false;
};

} // namespace reprise
