// The WAV reader of a build without libsndfile. `reprise pack` rewrites each file that it would not read alike.
#include "assets/internal.hpp"
#include "audio/decoders/formats.hpp"

#include <algorithm>
#include <bit>

namespace reprise {
namespace {

class PlainWavDecoder final : public FormatDecoder {
public:
    explicit PlainWavDecoder(EncodedSound sound) : FormatDecoder(std::move(sound)) {
        constexpr std::size_t file_header = 12, chunk_header = 8;
        const std::string_view file = sound_.bytes;
        if (!file.starts_with("RIFF") || file.size() < file_header || file.substr(8, 4) != "WAVE") refuse();
        for (std::string_view rest = file.substr(file_header); rest.size() >= chunk_header;) {
            const std::uint64_t size = little_endian(rest, 4, 4);
            if (size > rest.size() - chunk_header) fail_as_cut_short(name(), sound_.offset + file.size());
            const std::string_view content = rest.substr(chunk_header, size);
            if (rest.starts_with("fmt ")) read_format(content);
            if (rest.starts_with("smpl")) read_loop(content);
            if (rest.starts_with("id3 ")) loop_tags_ = loop_tags_in_id3(content);
            if (rest.starts_with("data")) samples_ = content;
            rest.remove_prefix(std::min<std::uint64_t>(chunk_header + size + size % 2, rest.size()));
        }
        if (sample_size_ == 0) refuse();
        format_.frames = samples_.size() / (sample_size_ * format_.channels);
    }

    std::size_t read(std::span<float> samples) override {
        const std::size_t frames = std::min<std::uint64_t>(samples.size() / format_.channels, format_.frames - next_);
        const std::size_t first = next_ * format_.channels;
        for (std::size_t i = 0; i < frames * format_.channels; ++i) samples[i] = sample(first + i);
        next_ += frames;
        return frames;
    }

    void seek(std::uint64_t frame) override { next_ = std::min(frame, format_.frames); }

private:
    [[noreturn]] void refuse() const {
        fail("{}: this build reads only WAV files of PCM or floats, in mono or stereo; `reprise pack --target web` "
             "converts the others",
             name());
    }

    void read_format(std::string_view chunk) {
        constexpr std::uint64_t pcm = 1, floats = 3, extensible = 0xfffe;
        const std::uint64_t coding = little_endian(chunk, little_endian(chunk, 0, 2) == extensible ? 24 : 0, 2);
        const std::uint64_t channels = little_endian(chunk, 2, 2), rate = little_endian(chunk, 4, 4);
        const std::uint64_t frame_size = little_endian(chunk, 12, 2), bits = little_endian(chunk, 14, 2);
        is_float_ = coding == floats;
        const bool is_known = is_float_ ? bits == 32 : coding == pcm && bits >= 8 && bits <= 32 && bits % 8 == 0;
        if (!is_known || channels < 1 || channels > 2 || frame_size != channels * bits / 8) refuse();
        sample_size_ = bits / 8;
        format_.channels = static_cast<int>(channels);
        format_.rate = static_cast<int>(std::min<std::uint64_t>(rate, INT32_MAX));
    }

    void read_loop(std::string_view chunk) {
        constexpr std::size_t count_at = 28, type_at = 40, first_at = 44, last_at = 48, end_of_loop = 60;
        constexpr std::uint64_t last_known_type = 2;
        if (chunk.size() < end_of_loop || little_endian(chunk, count_at, 4) == 0) return;
        const std::uint64_t first = little_endian(chunk, first_at, 4), last = little_endian(chunk, last_at, 4);
        // Some editors fill in a loop from the first sample to itself.
        if (little_endian(chunk, type_at, 4) > last_known_type || last == first) return;
        loop_tags_ = {.start = std::to_string(first), .end = std::to_string(last + 1)};
    }

    float sample(std::size_t index) const {
        std::uint32_t bits = 0;
        for (std::size_t byte = 0; byte < sample_size_; ++byte)
            bits = bits >> 8 | std::uint32_t{static_cast<unsigned char>(samples_[index * sample_size_ + byte])} << 24;
        if (is_float_) return std::bit_cast<float>(bits);
        constexpr std::uint32_t sign = 0x80000000;
        // Samples of 8 bits alone are unsigned.
        if (sample_size_ == 1) bits ^= sign;
        return static_cast<float>(static_cast<std::int32_t>(bits)) / static_cast<float>(sign);
    }

    std::string_view samples_;
    std::size_t sample_size_ = 0;
    bool is_float_ = false;
    std::uint64_t next_ = 0;
};

} // namespace

std::unique_ptr<AudioDecoder> open_plain_wav(const EncodedSound& file) {
    return mixed_down(std::make_unique<PlainWavDecoder>(file));
}

} // namespace reprise
