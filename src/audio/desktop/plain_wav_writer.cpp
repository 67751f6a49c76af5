#include "audio/decoders/formats.hpp"
#include "audio/transcode.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reprise::detail {
namespace {

constexpr float steps_of_16_bits = 32768;

void append_little_endian(std::string& bytes, std::size_t size, std::uint64_t number) {
    for (std::size_t byte = 0; byte < size; ++byte) bytes += static_cast<char>(number >> 8 * byte);
}

std::string riff_chunk(std::string_view id, std::string_view content) {
    std::string chunk(id);
    append_little_endian(chunk, 4, content.size());
    return chunk.append(content).append(content.size() % 2, '\0');
}

/// A tag or a frame of ID3v2.4: its size has seven bits in each byte, and lies between `before` and `after`.
std::string id3_block(std::string_view before, std::string_view after, std::string_view content) {
    std::string block(before);
    for (int shift = 21; shift >= 0; shift -= 7) block += static_cast<char>(content.size() >> shift & 0x7f);
    return block.append(after).append(content);
}

/// Unlike a sampler chunk, this can hold any loop just as it was written.
std::string loop_chunk(const LoopTags& loop) {
    using namespace std::string_view_literals;
    std::string frames;
    for (const auto& [name, value] :
         {std::pair{"LOOPSTART", loop.start}, {"LOOPEND", loop.end}, {"LOOPLENGTH", loop.length}}) {
        if (!value.empty()) frames += id3_block("TXXX", "\0\0"sv, fmt::format("{0}{1}{0}{2}", '\0', name, value));
    }
    return frames.empty() ? "" : riff_chunk("id3 ", id3_block("ID3\4\0\0"sv, "", frames));
}

std::string format_chunk(const AudioDecoder::Format& format, std::size_t sample_size) {
    constexpr std::uint64_t pcm = 1, floats = 3;
    const std::size_t frame_size = sample_size * format.channels;
    std::string fields;
    append_little_endian(fields, 2, sample_size == sizeof(float) ? floats : pcm);
    append_little_endian(fields, 2, format.channels);
    append_little_endian(fields, 4, format.rate);
    append_little_endian(fields, 4, frame_size * format.rate);
    append_little_endian(fields, 2, frame_size);
    append_little_endian(fields, 2, 8 * sample_size);
    return riff_chunk("fmt ", fields);
}

std::vector<float> all_samples(const std::string& name, AudioDecoder& decoder) {
    const std::size_t channels = decoder.format().channels;
    constexpr std::size_t frames_to_a_read = 2048;
    std::vector<float> samples, piece(frames_to_a_read * channels);
    while (const std::size_t frames = decoder.read(piece)) {
        samples.insert(samples.end(), piece.data(), piece.data() + frames * channels);
        if (samples.size() * sizeof(std::int16_t) > max_file_size)
            fail("{}: as plain WAV, it is larger than the limit of {} MB; convert it: ffmpeg -i FILE sound.ogg", name,
                 max_file_size >> 20);
    }
    return samples;
}

bool is_read_alike(const EncodedSound& sound, const AudioDecoder& expected, const std::vector<float>& samples) try {
    const std::unique_ptr<AudioDecoder> plain = open_plain_wav(sound);
    return plain->format() == expected.format() && plain->loop_tags() == expected.loop_tags() &&
           all_samples(sound.name, *plain) == samples;
} catch (const Error&) {
    return false;
}

bool fits_16_bits(float sample) {
    const float steps = sample * steps_of_16_bits;
    return steps == std::trunc(steps) && steps >= INT16_MIN && steps <= INT16_MAX;
}

} // namespace

std::optional<std::string> as_plain_wav(const std::string& name, std::string_view bytes) {
    EncodedSound sound;
    std::unique_ptr<AudioDecoder> source;
    try {
        sound = untagged_sound(name, bytes);
        if (holds_tracker_module(name, bytes) || !is_wav_or_alike(sound.bytes)) return std::nullopt;
        source = open_wav(sound);
    } catch (const Error&) {
        return std::nullopt; // Loading it gives the same error, to someone who can report it.
    }
    const std::uint64_t frames = source->measure();
    const std::vector<float> samples = all_samples(name, *source);
    if (!source->damage().empty() || is_read_alike(sound, *source, samples)) return std::nullopt;
    if (samples.size() != frames * source->format().channels)
        fail("{}: cannot convert it, for its length would change; do it yourself: ffmpeg -i FILE new.wav", name);

    const std::size_t sample_size = std::ranges::all_of(samples, fits_16_bits) ? sizeof(std::int16_t) : sizeof(float);
    std::string data;
    data.reserve(samples.size() * sample_size);
    for (const float sample : samples) {
        const auto steps = static_cast<std::uint32_t>(static_cast<std::int32_t>(sample * steps_of_16_bits));
        append_little_endian(data, sample_size,
                             sample_size == sizeof(float) ? std::bit_cast<std::uint32_t>(sample) : steps);
    }
    return riff_chunk("RIFF", "WAVE" + format_chunk(source->format(), sample_size) + loop_chunk(source->loop_tags()) +
                                  riff_chunk("data", data));
}

} // namespace reprise::detail
