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

float glide(float from, float to) { return std::clamp(to, from - gain_step, from + gain_step); }

} // namespace

void Voice::start(const Source& source, float fade_seconds) {
    source_ = source;
    const std::uint64_t length = source.samples.size() / source.channels;
    const LoopPoints loop = source.loop.value_or(LoopPoints{});
    wrap_at_ = loop.end > 0 ? std::min(loop.end, length) : length;
    wrap_to_ = loop.start < wrap_at_ ? loop.start : 0;
    position_ = source.stream ? source.stream->lead_in() : 0;
    fraction_ = 0;
    gain_ = {target_left_, target_right_};
    const bool fades_in = fade_seconds > 0;
    fade_ = fades_in ? 0 : 1;
    fade_step_ = fades_in ? 1 / std::max(fade_seconds * Mixer::rate, 1.0f) : 0;
    remote_id_.reset();
    playing_.store(length > 0, std::memory_order_release);
}

void Voice::set_params(StereoGain gain, float pitch, int bus) {
    bus_ = bus;
    target_left_.store(gain.left, std::memory_order_relaxed);
    target_right_.store(gain.right, std::memory_order_relaxed);
    pitch_.store(pitch, std::memory_order_relaxed);
}

void Voice::stop(float fade_seconds) {
    fade_step_ = std::min(fade_step_.load(), -1 / (std::max(shortest_fade_seconds, fade_seconds) * Mixer::rate));
}

std::uint64_t Voice::end_of_source() const {
    if (source_.stream) return source_.stream->written();
    return source_.loop ? std::numeric_limits<std::uint64_t>::max() : wrap_at_;
}

void Voice::gather(int channel, std::int64_t first, std::uint64_t end, std::span<float> into) const {
    std::size_t done = std::min<std::uint64_t>(std::max<std::int64_t>(-first, 0), into.size());
    std::fill_n(into.data(), done, 0.0f);
    std::uint64_t position = std::max<std::int64_t>(first, 0);
    std::uint64_t index = position < wrap_at_ ? position : wrap_to_ + (position - wrap_at_) % (wrap_at_ - wrap_to_);
    while (done < into.size() && position < end) {
        const std::size_t count = std::min<std::uint64_t>({into.size() - done, end - position, wrap_at_ - index});
        const float* samples = &source_.samples[index * source_.channels + channel];
        for (std::size_t i = 0; i < count; ++i) into[done + i] = samples[i * source_.channels];
        done += count;
        position += count;
        index = wrap_to_;
    }
    std::ranges::fill(into.subspan(done), 0.0f);
}

void Voice::render(std::size_t frames, double step, std::uint64_t end, VoiceBuffers& buffers) const {
    const Resampler& resampler = Resampler::for_step(step);
    const auto position = static_cast<std::int64_t>(position_);
    for (int channel = 0; channel < source_.channels; ++channel) {
        const std::span output = std::span(buffers.output[channel]).first(frames);
        if (step == 1 && fraction_ == 0) {
            gather(channel, position, end, output);
            continue;
        }
        const std::span input = std::span(buffers.input).first(resampler.input_size(fraction_, step, frames));
        gather(channel, position + 1 - static_cast<std::int64_t>(resampler.reach()), end, input);
        resampler.run(input, fraction_, step, output);
    }
}

void Voice::add_to(std::span<float> output, const VoiceBuffers& buffers, float fade_step) {
    const StereoGain target{target_left_, target_right_};
    const float* left = buffers.output[0].data();
    const float* right = buffers.output[source_.channels - 1].data();
    StereoGain gain = gain_;
    const bool is_steady = fade_ == 1 && fade_step >= 0 && gain.left == target.left && gain.right == target.right;
    for (std::size_t i = 0; i < output.size() / 2; ++i) {
        // Two sounds that cross on this curve keep their power together.
        const float fade = fade_ < 1 ? std::sin(static_cast<float>(fade_) * pi / 2) : 1;
        output[2 * i] += left[i] * gain.left * fade;
        output[2 * i + 1] += right[i] * gain.right * fade;
        if (is_steady) continue;
        gain = {glide(gain.left, target.left), glide(gain.right, target.right)};
        fade_ = std::clamp(fade_ + fade_step, 0.0, 1.0);
    }
    gain_ = gain;
}

void Voice::mix_into(std::span<float> output, VoiceBuffers& buffers) noexcept {
    if (!is_playing()) return;
    const double step = std::min<double>(static_cast<double>(pitch_) * source_.rate / Mixer::rate, Resampler::max_step);
    const std::uint64_t reach = Resampler::for_step(step).reach();
    const float fade_step = fade_step_;

    MusicStream* const stream = source_.stream;
    const bool more_will_come = stream && !stream->ended();
    const std::uint64_t end = end_of_source();
    const std::uint64_t playable = more_will_come ? end - std::min(end, reach) : end;

    const auto faded_out = [&] { return fade_step < 0 && fade_ <= 0; };
    while (output.size() >= 2 && position_ < playable && !faded_out()) {
        const std::uint64_t input_at_hand = std::min(playable - position_, buffers.input.size() - 2 * reach);
        const auto output_at_hand = static_cast<std::size_t>(
            std::min<double>(std::ceil((static_cast<double>(input_at_hand) - fraction_) / step), VoiceBuffers::block));
        const std::size_t frames = std::min(output.size() / 2, output_at_hand);
        render(frames, step, end, buffers);
        add_to(output.first(2 * frames), buffers, fade_step);
        output = output.subspan(2 * frames);

        const double travelled = fraction_ + static_cast<double>(frames) * step;
        position_ += static_cast<std::uint64_t>(travelled);
        fraction_ = travelled - std::floor(travelled);
    }

    if (stream) stream->consume(position_, reach);
    if (faded_out() || (position_ >= end && !more_will_come)) playing_.store(false, std::memory_order_release);
}

void Voice::send_ahead(RemoteMixer& remote, int id) {
    // So long may the game's thread stall before the sound does.
    constexpr std::uint64_t seconds_ahead = 2;
    const auto frames_a_second = static_cast<std::uint64_t>(
        std::min<double>(static_cast<double>(pitch_) * source_.rate, Resampler::max_step * Mixer::rate));
    const std::uint64_t end = end_of_source();
    const std::uint64_t goal = std::min(end, position_ + seconds_ahead * frames_a_second + Resampler::max_reach);
    has_sent_all_ = goal == end && (!source_.stream || source_.stream->ended());
    // A few large blocks cost less than one on each frame.
    if (!has_sent_all_ && goal <= sent_ + frames_a_second / 4) return;

    const auto frames = static_cast<std::size_t>(goal - sent_);
    std::vector<float> samples(frames * source_.channels);
    for (int channel = 0; channel < source_.channels; ++channel) {
        gather(channel, static_cast<std::int64_t>(sent_), end, std::span(samples).subspan(channel * frames, frames));
    }
    remote.append(id, samples, has_sent_all_);
    sent_ = goal;
}

void Voice::forward_to(RemoteMixer& remote) {
    if (!is_playing()) return;
    if (!remote_id_) {
        remote_id_ = remote.start(source_.channels, source_.rate, position_, fade_ == 0);
        sent_ = 0;
        has_sent_all_ = false;
        // New music often comes with a new scene, whose first frames are slow.
        if (source_.stream) source_.stream->refill();
    }
    const int id = *remote_id_;
    const std::optional<std::uint64_t> reached =
        remote.control(id, {target_left_, target_right_, pitch_, static_cast<double>(fade_step_) * Mixer::rate, bus_});
    if (!reached) {
        playing_ = false;
        return;
    }
    position_ = *reached;
    if (source_.stream) source_.stream->consume(position_, 0);
    if (!has_sent_all_) send_ahead(remote, id);
}

} // namespace reprise
