#include "audio/decoder.hpp"
#include "core/fail.hpp"

#include <sndfile.h>

#include <algorithm>
#include <cmath>
#include <vector>

namespace reprise {
namespace {

/// libsndfile plays what is left of a WAV file that was cut short, without a word.
bool is_cut_wav(std::string_view file) {
    if (!file.starts_with("RIFF") || file.size() < 8) return false;
    std::uint64_t stated = 0;
    for (int byte = 7; byte >= 4; --byte) stated = stated << 8 | static_cast<unsigned char>(file[byte]);
    // A program that writes to a pipe states a huge size, and some count the first 8 bytes in.
    constexpr std::uint64_t unknown = 0x7fff0000;
    return stated < unknown && stated > file.size();
}

/// It does the same for Ogg, where the last page should be whole and marked as the last.
bool is_cut_ogg(std::string_view file) {
    if (!file.starts_with("OggS")) return false;
    constexpr std::size_t header_size = 27;
    constexpr char last_page_flag = 4;
    const std::string_view page = file.substr(file.rfind("OggS"));
    if (page.size() < header_size || !(page[5] & last_page_flag)) return true;
    const std::size_t segments = static_cast<unsigned char>(page[header_size - 1]);
    std::size_t size = header_size + segments;
    for (const unsigned char length : page.substr(header_size, segments)) size += length;
    return page.size() < size;
}

/// An MP3 file states its size only if its first frame is a Xing header.
bool is_cut_mp3(std::string_view file) {
    const auto number_at = [&](std::size_t at, int bits_a_byte) {
        std::size_t number = 0;
        for (const unsigned char byte : file.substr(std::min(at, file.size()), 4))
            number = number << bits_a_byte | byte;
        return number;
    };
    if (file.starts_with("ID3")) file.remove_prefix(std::min(10 + number_at(6, 7), file.size()));
    const std::string_view start = file.substr(0, 40);
    const std::size_t header = std::min(start.find("Xing"), start.find("Info"));
    constexpr std::size_t states_frames_and_size = 3;
    if (!start.starts_with('\xff') || header == std::string_view::npos) return false;
    if ((number_at(header + 4, 8) & states_frames_and_size) != states_frames_and_size) return false;
    // Some encoders count the tags in.
    return file.size() < number_at(header + 12, 8) / 10 * 9;
}

/// WAV, Ogg, Opus, MP3 and FLAC, through libsndfile.
class SampledDecoder final : public Decoder {
public:
    SampledDecoder(std::string name, std::shared_ptr<const std::string> bytes)
        : name_(std::move(name)), bytes_(std::move(bytes)) {
        if (is_cut_wav(*bytes_) || is_cut_ogg(*bytes_) || is_cut_mp3(*bytes_)) fail_as_cut_short();
        SF_VIRTUAL_IO io{
            .get_filelen = [](void* self) -> sf_count_t { return std::ssize(*of(self).bytes_); },
            .seek = [](sf_count_t offset, int whence, void* self) { return of(self).seek_bytes(offset, whence); },
            .read = [](void* to, sf_count_t count, void* self) { return of(self).read_bytes(to, count); },
            .write = nullptr,
            .tell = [](void* self) { return of(self).offset_; },
        };
        SF_INFO info{};
        file_.reset(sf_open_virtual(&io, SFM_READ, &info, this));
        if (!file_) fail("{}: not a WAV, Ogg, MP3 or FLAC sound, or a damaged one: {}", name_, sf_strerror(nullptr));
        format_ = {info.samplerate, info.channels, static_cast<std::uint64_t>(info.frames)};
        format_.length_is_exact = (info.format & SF_FORMAT_TYPEMASK) != SF_FORMAT_MPEG && info.frames != SF_COUNT_MAX;
    }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t frames = sf_readf_float(file_.get(), samples.data(), std::ssize(samples) / format_.channels);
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

    void check_whole() override {
        if (!format_.length_is_exact || format_.frames == 0) return;
        float last[2];
        if (sf_seek(file_.get(), -1, SEEK_END) < 0 || sf_readf_float(file_.get(), last, 1) != 1) fail_as_cut_short();
    }

private:
    static SampledDecoder& of(void* self) { return *static_cast<SampledDecoder*>(self); }

    [[noreturn]] void fail_as_cut_short() const {
        fail("{}: the sound is cut short after {} bytes", name_, bytes_->size());
    }

    sf_count_t seek_bytes(sf_count_t offset, int whence) {
        const sf_count_t size = std::ssize(*bytes_);
        const sf_count_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? offset_ : size;
        return offset_ = origin + std::clamp(offset, -origin, size - origin);
    }

    sf_count_t read_bytes(void* to, sf_count_t count) {
        const auto copied = static_cast<sf_count_t>(bytes_->copy(static_cast<char*>(to), count, offset_));
        offset_ += copied;
        return copied;
    }

    std::string name_;
    std::shared_ptr<const std::string> bytes_;
    sf_count_t offset_ = 0;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file_{nullptr, sf_close};
};

} // namespace

std::unique_ptr<Decoder> open_sampled(const std::string& name, std::shared_ptr<const std::string> bytes) {
    return std::make_unique<SampledDecoder>(name, std::move(bytes));
}

} // namespace reprise
