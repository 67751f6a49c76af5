#pragma once

#include "audio/decoder.hpp"

#include <reprise/audio/clips.hpp>

#include <atomic>
#include <vector>

namespace reprise {

/// Music decoded a little ahead, into a ring that the game's thread fills and the audio thread empties. Frames are
/// counted from the stream's start, and never wrap.
class MusicStream {
public:
    MusicStream(const MusicTrack& track, double start_seconds, bool loop);

    /// Game thread: decodes into the room that there is, up to a third of a second at a time.
    void refill();
    /// Game thread: where in the music the audio thread is, counting each repeat.
    double seconds() const;

    const Decoder::Format& format() const { return decoder_->format(); }
    std::span<const float> ring() const { return ring_; }

    /// Whether `written` is final. Read this first.
    bool ended() const { return ended_.load(std::memory_order_acquire); }
    std::uint64_t written() const { return written_.load(std::memory_order_acquire); }
    /// Audio thread: gives up the frames before this one.
    void consume(std::uint64_t frame) { consumed_.store(frame, std::memory_order_release); }

private:
    std::unique_ptr<Decoder> decoder_;
    double start_seconds_;
    bool loop_;
    bool has_warned_ = false;
    std::vector<float> ring_;
    std::atomic<std::uint64_t> written_ = 0;
    std::atomic<std::uint64_t> consumed_ = 0;
    std::atomic<bool> ended_ = false;
};

} // namespace reprise
