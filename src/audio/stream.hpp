#pragma once

#include "audio/decoder.hpp"

#include <reprise/audio/clips.hpp>
#include <reprise/components/sound.hpp>

#include <atomic>
#include <vector>

namespace reprise {

/// Music decoded a little ahead, into a ring that the game's thread fills and the audio thread empties. Frames are
/// counted from the stream's start, and never wrap.
class MusicStream {
public:
    /// `start_seconds` counts each repeat.
    MusicStream(const MusicTrack& track, const PlayMusic& request, double start_seconds);

    /// Game thread: decodes into the room that there is, up to a third of a second at a time.
    void refill();
    /// Game thread: where in the music the audio thread is, counting each repeat.
    double seconds() const;

    const AudioDecoder::Format& format() const { return decoder_->format(); }
    std::span<const float> ring() const { return ring_; }
    /// The frame to play first. Those before it are there for the resampler.
    std::uint64_t lead_in() const { return lead_in_; }

    /// Whether `written` is final. Read this first.
    bool ended() const { return ended_.load(std::memory_order_acquire); }
    std::uint64_t written() const { return written_.load(std::memory_order_acquire); }
    /// Audio thread: it has played up to `position`, and still needs so many frames before that.
    void consume(std::uint64_t position, std::uint64_t history);

private:
    std::uint64_t frames_in(double seconds) const;
    LoopPoints choose_loop(const MusicTrack& track, const PlayMusic& request, std::uint64_t length) const;
    /// Decodes up to the end of the loop.
    std::size_t decode(std::span<float> room);
    /// Gives the next frames, across the end of the loop.
    std::size_t produce(std::span<float> room);

    std::shared_ptr<const std::string> bytes_;
    std::unique_ptr<AudioDecoder> decoder_;
    double start_seconds_;
    std::optional<LoopPoints> loop_;
    std::uint64_t lead_in_ = 0;
    /// The decoder's position in the track.
    std::uint64_t decoded_to_ = 0;
    /// The length of a loop that lies whole in the ring. It is copied from there, for a seek costs milliseconds.
    std::uint64_t period_ = 0;
    bool has_warned_ = false;
    std::vector<float> ring_;
    std::atomic<std::uint64_t> played_ = 0;
    std::atomic<std::uint64_t> written_ = 0;
    std::atomic<std::uint64_t> consumed_ = 0;
    std::atomic<bool> ended_ = false;
};

} // namespace reprise
