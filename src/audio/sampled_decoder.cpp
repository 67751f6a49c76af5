#include "audio/containers.hpp"
#include "audio/decoder.hpp"
#include "audio/sound_file.hpp"
#include "core/fail.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace reprise {
namespace {

/// WAV, Ogg, Opus, MP3 and FLAC, through libsndfile.
class SampledDecoder final : public Decoder {
public:
    SampledDecoder(std::string name, std::shared_ptr<const std::string> bytes)
        : name_(std::move(name)), bytes_(std::move(bytes)), sound_(whole_sound_in(name_, *bytes_)) {
        SF_VIRTUAL_IO io{
            .get_filelen = [](void* self) -> sf_count_t { return std::ssize(of(self).sound_); },
            .seek = [](sf_count_t offset, int whence, void* self) { return of(self).seek_bytes(offset, whence); },
            .read = [](void* to, sf_count_t count, void* self) { return of(self).read_bytes(to, count); },
            .write = nullptr,
            .tell = [](void* self) { return of(self).offset_; },
        };
        SF_INFO info{};
        file_ = open_sound_file([&] { return sf_open_virtual(&io, SFM_READ, &info, this); },
                                name_ + ": not a WAV, Ogg, MP3 or FLAC sound, or a damaged one");
        format_ = {info.samplerate, info.channels, static_cast<std::uint64_t>(info.frames)};
        if (info.frames == SF_COUNT_MAX) format_.frames = Format::unknown;
        // A WAV file can hold MP3 too.
        const int coding = info.format & SF_FORMAT_SUBMASK;
        is_mpeg_ = coding >= SF_FORMAT_MPEG_LAYER_I && coding <= SF_FORMAT_MPEG_LAYER_III;
        format_.length_is_exact = !is_mpeg_ && format_.frames != Format::unknown;
    }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t frames = sf_readf_float(file_.get(), samples.data(), std::ssize(samples) / format_.channels);
        // What a decoder stumbles on at the end is a tag.
        if (sf_error(file_.get()) != SF_ERR_NO_ERROR && damage_.empty() && !is_at_end())
            damage_ = fmt::format("{}: the sound is damaged or cut short before byte {}", name_, offset_);
        // A file of floats can hold anything, and one NaN would silence the whole mix.
        constexpr float loudest = 16;
        for (float& sample : samples.first(frames * format_.channels)) {
            sample = std::isnan(sample) ? 0 : std::clamp(sample, -loudest, loudest);
        }
        return frames;
    }

    void seek(std::uint64_t frame) override {
        // An MP3 frame draws on those before it, so the decoder needs a run-up.
        const std::uint64_t run_up = std::min<std::uint64_t>(frame, format_.rate / 2);
        sf_seek(file_.get(), static_cast<sf_count_t>(frame - run_up), SEEK_SET);
        std::vector<float> skipped(run_up * format_.channels);
        read(skipped);
    }

    bool holds(std::uint64_t frame) override {
        float samples[2];
        return frame < format_.frames && sf_seek(file_.get(), static_cast<sf_count_t>(frame), SEEK_SET) >= 0 &&
               sf_readf_float(file_.get(), samples, 1) == 1;
    }

    void check_whole() override {
        check_ogg_pages(name_, sound_);
        if (format_.length_is_exact && format_.frames > 0 && !holds(format_.frames - 1))
            fail_as_cut_short(name_, sound_);
    }

private:
    static SampledDecoder& of(void* self) { return *static_cast<SampledDecoder*>(self); }

    bool is_at_end() const {
        if (is_mpeg_) return offset_ > std::ssize(sound_) / 10 * 9;
        return static_cast<std::uint64_t>(std::max<sf_count_t>(sf_seek(file_.get(), 0, SEEK_CUR), 0)) == format_.frames;
    }

    sf_count_t seek_bytes(sf_count_t offset, int whence) {
        const sf_count_t size = std::ssize(sound_);
        const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? offset_ : size;
        return offset_ = origin + std::clamp(offset, -origin, size - origin);
    }

    sf_count_t read_bytes(void* to, sf_count_t count) {
        const auto copied = static_cast<sf_count_t>(sound_.copy(static_cast<char*>(to), count, offset_));
        offset_ += copied;
        return copied;
    }

    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    std::string_view sound_;
    bool is_mpeg_ = false;
    sf_count_t offset_ = 0;
    SoundFile file_;
};

} // namespace

std::unique_ptr<Decoder> open_sampled(const std::string& name, std::shared_ptr<const std::string> bytes) {
    return std::make_unique<SampledDecoder>(name, std::move(bytes));
}

} // namespace reprise
