#include "audio/stream.hpp"

#include "audio/mixer.hpp"
#include "audio/resampler.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace reprise {

MusicStream::MusicStream(const MusicTrack& track, const PlayMusic& request, double start_seconds)
    : bytes_(track.bytes), decoder_(open_decoder(track.name, *bytes_)), start_seconds_(start_seconds) {
    // So long may the game's thread stall before the music does.
    constexpr std::size_t seconds_ahead = 2;
    constexpr std::size_t fewest_frames = 1024;
    ring_.resize(std::max(seconds_ahead * format().rate, fewest_frames) * format().channels);

    const std::uint64_t length =
        format().frames == AudioDecoder::Format::unknown ? frames_in(track.seconds) : format().frames;
    const bool loops_by_itself = request.loop && !request.loop_start && !request.loop_end && decoder_->loop_by_itself();
    std::uint64_t first = frames_in(start_seconds);
    if (request.loop && !loops_by_itself && length > 0) {
        loop_ = choose_loop(track, request, length);
        const std::uint64_t end = loop_->end > 0 ? loop_->end : length;
        if (first >= end) first = loop_->start + (first - end) % (end - loop_->start);
    }
    if (first >= length && !loops_by_itself) {
        ended_ = true;
        return;
    }
    const double step = static_cast<double>(format().rate) / Mixer::rate;
    lead_in_ = std::min<std::uint64_t>(first, Resampler::for_step(step).reach());
    decoded_to_ = first - lead_in_;
    if (decoded_to_ > 0) decoder_->seek(decoded_to_);
}

std::uint64_t MusicStream::frames_in(double seconds) const {
    constexpr double longest = 1e12;
    return seconds > 0 ? std::llround(std::min(seconds, longest) * format().rate) : 0;
}

LoopPoints MusicStream::choose_loop(const MusicTrack& track, const PlayMusic& request, std::uint64_t length) const {
    LoopPoints loop = track.loop;
    if (request.loop_start) loop.start = frames_in(*request.loop_start);
    if (request.loop_end) loop.end = frames_in(*request.loop_end);
    if (loop.end >= length) loop.end = 0;
    const std::uint64_t end = loop.end > 0 ? loop.end : length;
    if (loop.start < end) return loop;
    const double rate = format().rate;
    fmt::print(stderr,
               "warning: {}: its loop ends at {:g} s, so it cannot start at {:g} s; the whole music will loop\n",
               track.name, static_cast<double>(end) / rate, static_cast<double>(loop.start) / rate);
    return {};
}

std::size_t MusicStream::decode(std::span<float> room) {
    if (loop_ && loop_->end > 0) {
        room = room.first(std::min<std::uint64_t>(room.size(), (loop_->end - decoded_to_) * format().channels));
    }
    const std::size_t frames = room.empty() ? 0 : decoder_->read(room);
    decoded_to_ += frames;
    return frames;
}

std::size_t MusicStream::produce(std::span<float> room) {
    if (period_ == 0) {
        const std::size_t frames = decode(room);
        if (frames > 0 || !loop_) return frames;
        const std::uint64_t period = decoded_to_ - std::min(loop_->start, decoded_to_);
        const bool is_in_ring = period > 0 && period <= written() && period < ring_.size() / format().channels;
        if (!is_in_ring) {
            decoded_to_ = loop_->start;
            decoder_->seek(decoded_to_);
            return decode(room);
        }
        period_ = period;
    }
    std::size_t from = (written() - period_) * format().channels % ring_.size();
    for (float& sample : room) {
        sample = ring_[from];
        if (++from == ring_.size()) from = 0;
    }
    return room.size() / format().channels;
}

void MusicStream::refill() {
    const std::size_t channels = format().channels;
    const std::uint64_t capacity = ring_.size() / channels;
    std::uint64_t next = written();
    const std::uint64_t goal = std::min(consumed_.load(std::memory_order_acquire) + capacity, next + capacity / 6);
    while (next < goal && !ended()) {
        const std::uint64_t at = next % capacity;
        const std::size_t frames =
            produce(std::span(ring_).subspan(at * channels, std::min(goal - next, capacity - at) * channels));
        written_.store(next += frames, std::memory_order_release);
        if (frames == 0) ended_.store(true, std::memory_order_release);
    }
    // Finding this when the track loads would take decoding all of it.
    if (!decoder_->damage().empty() && !std::exchange(has_warned_, true))
        fmt::print(stderr, "warning: {}; playing what can be read\n", decoder_->damage());
}

void MusicStream::consume(std::uint64_t position, std::uint64_t history) {
    played_.store(position - lead_in_, std::memory_order_relaxed);
    consumed_.store(position - std::min(position, history), std::memory_order_release);
}

double MusicStream::seconds() const { return start_seconds_ + static_cast<double>(played_.load()) / format().rate; }

} // namespace reprise
