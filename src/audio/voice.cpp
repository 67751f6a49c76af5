#include "audio/voice.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "audio/mixer.hpp"

namespace reprise {
namespace {

/// A change of gain any faster is heard as a click.
constexpr float shortest_fade_seconds = 0.005f;
constexpr float gain_step = 1 / (shortest_fade_seconds * Mixer::rate);

/// Interpolation looks so many frames ahead, and one behind.
constexpr std::uint64_t frames_ahead = 2;

float glide(float from, float to) { return std::clamp(to, from - gain_step, from + gain_step); }

/// The Catmull-Rom curve between `b` and `c`.
float curve_through(float a, float b, float c, float d, float t) {
    return b + 0.5f * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
}

} // namespace

void Voice::start(const Source& source, float fade_seconds) {
    source_ = source;
    length_ = source.samples.size() / source.channels;
    position_ = 0;
    index_ = 0;
    fraction_ = 0;
    gain_ = {target_left_, target_right_};
    const bool fades_in = fade_seconds > 0;
    fade_ = fades_in ? 0 : 1;
    fade_step_ = fades_in ? 1 / std::max(fade_seconds * Mixer::rate, 1.0f) : 0;
    playing_.store(length_ > 0, std::memory_order_release);
}

void Voice::steer(StereoGain gain, float pitch) {
    target_left_.store(gain.left, std::memory_order_relaxed);
    target_right_.store(gain.right, std::memory_order_relaxed);
    pitch_.store(pitch, std::memory_order_relaxed);
}

void Voice::stop(float fade_seconds) {
    fade_step_ = std::min(fade_step_.load(), -1 / (std::max(shortest_fade_seconds, fade_seconds) * Mixer::rate));
}

Voice::Frame Voice::frame_at(std::size_t index) const {
    const float* frame = &source_.samples[index * source_.channels];
    return {frame[0], frame[source_.channels - 1]};
}

Voice::Frame Voice::interpolate(std::uint64_t end) const {
    Frame near[4];
    if (index_ > 0 && index_ + frames_ahead < length_ && position_ + frames_ahead < end) {
        for (std::size_t i = 0; i < 4; ++i) near[i] = frame_at(index_ + i - 1);
    } else {
        // Around a seam the neighbours wrap, and before the start or past the end they are silence.
        for (std::size_t i = position_ == 0 ? 1 : 0; i < 4 && position_ + i - 1 < end; ++i) {
            near[i] = frame_at((index_ + length_ + i - 1) % length_);
        }
    }
    const auto t = static_cast<float>(fraction_);
    return {curve_through(near[0].left, near[1].left, near[2].left, near[3].left, t),
            curve_through(near[0].right, near[1].right, near[2].right, near[3].right, t)};
}

void Voice::advance(double step) {
    fraction_ += step;
    const auto whole = static_cast<std::int64_t>(fraction_);
    fraction_ -= static_cast<double>(whole);
    position_ += whole;
    index_ += whole;
    if (index_ >= length_) index_ %= length_;
}

void Voice::mix_into(std::span<float> output) noexcept {
    if (!is_playing()) return;
    const StereoGain target{target_left_, target_right_};
    const double step = static_cast<double>(pitch_) * source_.rate / Mixer::rate;
    const float fade_step = fade_step_;

    MusicStream* const stream = source_.stream;
    const bool more_will_come = stream && !stream->ended();
    std::uint64_t end = source_.loop ? std::numeric_limits<std::uint64_t>::max() : length_;
    if (stream) end = stream->written();
    const std::uint64_t playable = more_will_come ? end - std::min(end, frames_ahead) : end;

    const auto faded_out = [&] { return fade_step < 0 && fade_ <= 0; };
    for (std::size_t at = 0; at + 1 < output.size() && position_ < playable && !faded_out(); at += 2) {
        // Two sounds that cross on this curve keep their power together.
        const float fade = fade_ < 1 ? std::sin(static_cast<float>(fade_) * pi / 2) : 1;
        const Frame frame = interpolate(end);
        output[at] += frame.left * gain_.left * fade;
        output[at + 1] += frame.right * gain_.right * fade;
        gain_ = {glide(gain_.left, target.left), glide(gain_.right, target.right)};
        fade_ = std::min(fade_ + fade_step, 1.0);
        advance(step);
    }

    if (stream && position_ > 0) stream->consume(std::min(position_ - 1, end));
    if (faded_out() || (position_ >= end && !more_will_come)) playing_.store(false, std::memory_order_release);
}

} // namespace reprise
