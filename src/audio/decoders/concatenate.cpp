#include "audio/decoders/formats.hpp"

#include "audio/resampler.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// A sound at another rate.
class RateConverter final : public AudioDecoder {
public:
    RateConverter(std::unique_ptr<AudioDecoder> source, int rate)
        : source_(std::move(source)), step_(static_cast<double>(source_->format().rate) / rate),
          resampler_(Resampler::for_step(step_)) {
        format_ = {rate, source_->format().channels,
                   static_cast<std::uint64_t>(std::ceil(static_cast<double>(source_->measure()) / step_))};
        seek(0);
    }

    std::size_t read(std::span<float> samples) override {
        const std::size_t channels = format_.channels;
        const std::size_t frames = std::min<std::uint64_t>(samples.size() / channels, format_.frames - next_);
        if (frames == 0) return 0;
        const double position = static_cast<double>(next_) * step_;
        const double fraction = position - std::floor(position);
        const std::size_t needed = resampler_.input_size(fraction, step_, frames);
        slide_to(first_needed(), needed);

        input_.resize(needed);
        output_.resize(frames);
        for (std::size_t channel = 0; channel < channels; ++channel) {
            for (std::size_t i = 0; i < needed; ++i) input_[i] = held_[i * channels + channel];
            resampler_.run(input_, fraction, step_, output_);
            for (std::size_t i = 0; i < frames; ++i) samples[i * channels + channel] = output_[i];
        }
        next_ += frames;
        damage_ = source_->damage();
        return frames;
    }

    void seek(std::uint64_t frame) override {
        next_ = std::min(frame, format_.frames);
        held_from_ = first_needed();
        held_.assign(std::max<std::int64_t>(-held_from_, 0) * format_.channels, 0.0f);
        source_->seek(std::max<std::int64_t>(held_from_, 0));
    }

private:
    std::int64_t first_needed() const {
        const auto behind = static_cast<std::int64_t>(resampler_.reach()) - 1;
        return static_cast<std::int64_t>(static_cast<double>(next_) * step_) - behind;
    }

    /// Makes `held_` begin with these frames of the source, with silence past its end.
    void slide_to(std::int64_t first, std::size_t frames) {
        const std::size_t stale = (first - held_from_) * format_.channels;
        std::size_t filled = held_.size();
        held_.resize(std::max(filled, stale + frames * format_.channels));
        while (filled < held_.size()) {
            const std::size_t got = source_->read(std::span(held_).subspan(filled));
            if (got == 0) break;
            filled += got * format_.channels;
        }
        held_.erase(held_.begin(), held_.begin() + static_cast<std::ptrdiff_t>(stale));
        held_from_ = first;
    }

    std::unique_ptr<AudioDecoder> source_;
    double step_;
    const Resampler& resampler_;
    std::uint64_t next_ = 0;
    std::int64_t held_from_ = 0;
    std::vector<float> held_;
    std::vector<float> input_;
    std::vector<float> output_;
};

class Concatenation final : public AudioDecoder {
public:
    explicit Concatenation(std::vector<std::unique_ptr<AudioDecoder>> parts) : parts_(std::move(parts)) {
        format_.rate = parts_.front()->format().rate;
        loop_tags_ = parts_.front()->loop_tags();
        for (std::unique_ptr<AudioDecoder>& part : parts_) {
            if (part->format().rate != format_.rate)
                part = std::make_unique<RateConverter>(std::move(part), format_.rate);
            format_.channels = std::max(format_.channels, part->format().channels);
            format_.frames += part->measure();
        }
    }

    std::size_t read(std::span<float> samples) override {
        while (true) {
            AudioDecoder& part = *parts_[current_];
            const bool is_narrower = part.format().channels < format_.channels;
            const std::size_t frames = part.read(is_narrower ? samples.first(samples.size() / 2) : samples);
            if (damage_.empty()) damage_ = part.damage();
            if (is_narrower) widen(samples.first(2 * frames));
            if (frames > 0 || current_ + 1 == parts_.size()) return frames;
            parts_[++current_]->seek(0);
        }
    }

    void seek(std::uint64_t frame) override {
        for (current_ = 0; current_ + 1 < parts_.size() && frame >= parts_[current_]->format().frames; ++current_) {
            frame -= parts_[current_]->format().frames;
        }
        parts_[current_]->seek(frame);
    }

private:
    /// Makes stereo of the mono in the first half.
    static void widen(std::span<float> samples) {
        for (std::size_t i = samples.size(); i-- > 0;) samples[i] = samples[i / 2];
    }

    std::vector<std::unique_ptr<AudioDecoder>> parts_;
    std::size_t current_ = 0;
};

} // namespace

void check_part_count(const std::string& name, std::size_t parts) {
    constexpr std::size_t most = 256;
    if (parts > most) fail("{}: over {} sounds are joined in this file; encode them as one", name, most);
}

std::unique_ptr<AudioDecoder> concatenated(std::vector<std::unique_ptr<AudioDecoder>> parts) {
    if (parts.size() == 1) return std::move(parts.front());
    return std::make_unique<Concatenation>(std::move(parts));
}

} // namespace reprise
