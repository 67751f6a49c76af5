#include "audio/stream.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {

MusicStream::MusicStream(const MusicTrack& track, double start_seconds, bool loop)
    : decoder_(open_decoder(track.name, track.bytes)), start_seconds_(start_seconds), loop_(loop) {
    // So long may the game's thread stall before the music does.
    constexpr std::size_t seconds_ahead = 2;
    constexpr std::size_t fewest_frames = 1024;
    ring_.resize(std::max(seconds_ahead * format().rate, fewest_frames) * format().channels);
    if (loop) decoder_->follow_loop_point();

    const auto frames_in = [&](double seconds) {
        return static_cast<std::uint64_t>(std::llround(seconds * format().rate));
    };
    const std::uint64_t length =
        format().frames == Decoder::Format::unknown ? frames_in(track.seconds) : format().frames;
    std::uint64_t first = frames_in(start_seconds);
    if (loop && length > 0) first %= length;
    if (first >= length) {
        ended_ = true;
    } else if (first > 0) {
        decoder_->seek(first);
    }
}

void MusicStream::refill() {
    const std::size_t channels = format().channels;
    const std::uint64_t capacity = ring_.size() / channels;
    std::uint64_t next = written();
    const std::uint64_t goal = std::min(consumed_.load(std::memory_order_acquire) + capacity, next + capacity / 6);
    while (next < goal && !ended()) {
        const std::uint64_t at = next % capacity;
        const auto room = std::span(ring_).subspan(at * channels, std::min(goal - next, capacity - at) * channels);
        std::size_t read = decoder_->read(room);
        if (read == 0 && loop_) {
            decoder_->seek(0);
            read = decoder_->read(room);
        }
        written_.store(next += read, std::memory_order_release);
        if (read == 0) ended_.store(true, std::memory_order_release);
    }
    // Finding this when the track loads would take decoding all of it.
    if (!decoder_->damage().empty() && !std::exchange(has_warned_, true))
        fmt::print(stderr, "warning: {}; playing what can be read\n", decoder_->damage());
}

double MusicStream::seconds() const { return start_seconds_ + static_cast<double>(consumed_.load()) / format().rate; }

} // namespace reprise
