#include "audio/decoders/formats.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace reprise {
namespace {

/// Left and right. The front keeps its level, the center and the surrounds lose 3 dB, and the subwoofer is left out.
Vec2 gain_of(ChannelPosition position) {
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    switch (position) {
    case ChannelPosition::left:
    case ChannelPosition::left_of_center: return {1, 0};
    case ChannelPosition::right:
    case ChannelPosition::right_of_center: return {0, 1};
    case ChannelPosition::center: return {half_power, half_power};
    case ChannelPosition::low_frequency: return {0, 0};
    case ChannelPosition::back_left:
    case ChannelPosition::side_left: return {half_power, 0};
    case ChannelPosition::back_right:
    case ChannelPosition::side_right: return {0, half_power};
    case ChannelPosition::back_center:
    case ChannelPosition::other: break;
    }
    return {0.5f, 0.5f};
}

class Downmix final : public AudioDecoder {
public:
    explicit Downmix(std::unique_ptr<FormatDecoder> source) : source_(std::move(source)) {
        format_ = source_->format();
        loop_tags_ = source_->loop_tags();
        if (format_.channels <= 2) return;
        const ChannelLayout layout = source_->layout();
        for (int channel = 0; channel < format_.channels; ++channel) {
            gains_.push_back(gain_of(channel < std::ssize(layout) ? layout[channel] : ChannelPosition::other));
        }
        format_.channels = 2;
        wide_.resize(frames_at_once * gains_.size());
    }

    std::size_t read(std::span<float> samples) override {
        const std::size_t frames = gains_.empty() ? source_->read(samples) : read_wide(samples);
        damage_ = source_->damage();
        // A file of floats can hold anything, and one NaN would silence the whole mix.
        constexpr float loudest = 16;
        for (float& sample : samples.first(frames * format_.channels)) {
            sample = std::isnan(sample) ? 0 : std::clamp(sample, -loudest, loudest);
        }
        return frames;
    }

    void seek(std::uint64_t frame) override { source_->seek(frame); }

private:
    static constexpr std::size_t frames_at_once = 1024;

    std::size_t read_wide(std::span<float> samples) {
        const std::size_t wanted = std::min(samples.size() / 2, frames_at_once);
        const std::size_t frames = source_->read(std::span(wide_).first(wanted * gains_.size()));
        const float* next = wide_.data();
        for (std::size_t frame = 0; frame < frames; ++frame) {
            Vec2 sum;
            for (const Vec2 gain : gains_) sum += gain * *next++;
            samples[2 * frame] = sum.x;
            samples[2 * frame + 1] = sum.y;
        }
        return frames;
    }

    std::unique_ptr<FormatDecoder> source_;
    /// Empty for mono and stereo.
    std::vector<Vec2> gains_;
    std::vector<float> wide_;
};

} // namespace

ChannelLayout layout_of_mask(std::uint32_t mask) {
    ChannelLayout layout;
    for (int bit = 0; bit < static_cast<int>(ChannelPosition::other); ++bit) {
        if ((mask >> bit & 1) != 0) layout.push_back(static_cast<ChannelPosition>(bit));
    }
    return layout;
}

ChannelLayout wav_layout(int channels) {
    using enum ChannelPosition;
    if (channels == 3) return {left, right, low_frequency};
    if (channels == 4) return {left, right, center, back_center};
    return flac_layout(channels);
}

ChannelLayout flac_layout(int channels) {
    using enum ChannelPosition;
    if (channels == 4) return {left, right, back_left, back_right};
    if (channels == 5) return {left, right, center, back_left, back_right};
    if (channels == 7) return {left, right, center, low_frequency, back_center, side_left, side_right};
    return {left, right, center, low_frequency, back_left, back_right, side_left, side_right};
}

ChannelLayout vorbis_layout(int channels) {
    using enum ChannelPosition;
    if (channels == 4) return {left, right, back_left, back_right};
    if (channels <= 6) return {left, center, right, back_left, back_right, low_frequency};
    if (channels == 7) return {left, center, right, side_left, side_right, back_center, low_frequency};
    if (channels == 8) return {left, center, right, side_left, side_right, back_left, back_right, low_frequency};
    return {};
}

std::unique_ptr<AudioDecoder> mixed_down(std::unique_ptr<FormatDecoder> source) {
    constexpr int highest_rate = 384000;
    const int rate = source->format().rate;
    if (rate < 1 || rate > highest_rate)
        fail("{}: the sound is at {} Hz; the limit is {}", source->name(), rate, highest_rate);
    return std::make_unique<Downmix>(std::move(source));
}

} // namespace reprise
