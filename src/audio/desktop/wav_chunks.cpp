#include "audio/decoders/formats.hpp"

#include "assets/internal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

namespace reprise {
namespace {

constexpr std::size_t riff_header_size = 12, chunk_header_size = 8;

/// The chunks with ASCII names, each with its header and the byte that pads it.
std::vector<std::string_view> named_chunks(std::string_view wav) {
    std::vector<std::string_view> chunks;
    std::string_view rest = wav.substr(riff_header_size);
    while (true) {
        rest.remove_prefix(std::min(rest.find_first_not_of('\0'), rest.size()));
        if (rest.size() < chunk_header_size) return chunks;
        const std::uint64_t size = little_endian(rest, 4, 4);
        const bool fits = size <= rest.size() - chunk_header_size;
        // Samples of an unknown size reach to the end.
        if (rest.starts_with("data") && (size == 0 || !fits)) {
            chunks.push_back(rest);
            return chunks;
        }
        if (!fits) return chunks;
        const std::string_view chunk = rest.substr(0, chunk_header_size + size + size % 2);
        if (std::ranges::all_of(chunk.substr(0, 4), [](char c) { return c >= ' ' && c <= '~'; }))
            chunks.push_back(chunk);
        rest.remove_prefix(chunk.size());
    }
}

void put_little_endian(std::string& bytes, std::size_t at, std::size_t size, std::uint64_t number) {
    for (std::size_t byte = 0; byte < size; ++byte) bytes[at + byte] = static_cast<char>(number >> 8 * byte);
}

/// The format chunk, with the same size, for the same samples as libsndfile knows them. ffmpeg writes any coding above
/// 48 kHz in the extensible form, which libsndfile reads only for those that are not compressed.
std::string known_format(std::string_view chunk) {
    constexpr std::uint64_t pcm = 1, ms_adpcm = 2, floats = 3, ima_adpcm = 0x11, mp2 = 0x50, mp3 = 0x55;
    constexpr std::uint64_t extensible = 0xfffe;
    constexpr std::size_t bits_at = 22, extra_size_at = 24, extension_at = 26, extension_size = 22;
    std::string format(chunk);
    const bool is_extensible =
        little_endian(format, 8, 2) == extensible && format.size() >= extension_at + extension_size;
    const std::size_t coding_at = is_extensible ? 32 : 8;
    const std::uint64_t coding = little_endian(format, coding_at, 2);
    if (coding == mp2) put_little_endian(format, coding_at, 2, mp3);
    if (coding == pcm && little_endian(format, bits_at, 2) == 64) put_little_endian(format, coding_at, 2, floats);
    if (is_extensible && (coding == ms_adpcm || coding == ima_adpcm)) {
        put_little_endian(format, 8, 2, coding);
        put_little_endian(format, extra_size_at, 2, format.size() - extension_at - extension_size);
        format.erase(extension_at, extension_size).append(extension_size, '\0');
    }
    return format;
}

/// Turns the 64-bit integers from `start` on into doubles.
void convert_to_doubles(std::string& wav, std::size_t start) {
    for (std::size_t at = start; at + 8 <= wav.size(); at += 8) {
        const auto sample = static_cast<std::int64_t>(little_endian(wav, at, 8));
        put_little_endian(wav, at, 8, std::bit_cast<std::uint64_t>(std::ldexp(static_cast<double>(sample), -63)));
    }
}

} // namespace

std::optional<std::string> with_regular_chunks(std::string_view wav) {
    if (wav.size() < riff_header_size || !(wav.starts_with("RIFF") || wav.starts_with("RF64"))) return {};
    std::vector<std::string_view> chunks = named_chunks(wav);
    const auto format = std::ranges::find_if(chunks, [](std::string_view chunk) { return chunk.starts_with("fmt "); });
    const auto samples = std::ranges::find_if(chunks, [](std::string_view chunk) { return chunk.starts_with("data"); });
    if (format == chunks.end() || samples == chunks.end()) return {};

    const std::size_t end = static_cast<std::size_t>(chunks.back().data() - wav.data()) + chunks.back().size();
    std::size_t dropped = end - riff_header_size;
    for (const std::string_view chunk : chunks) dropped -= chunk.size();
    const std::string known = known_format(*format);
    if (dropped == 0 && format < samples && known == *format) return {};
    const bool has_64_bit_integers = known != *format && little_endian(known, 22, 2) == 64;
    *format = known;

    if (samples < format) std::rotate(samples, format, format + 1);
    std::string regular(wav.substr(0, riff_header_size));
    for (const std::string_view chunk : chunks) {
        const std::size_t start = regular.size() + chunk_header_size;
        regular += chunk;
        if (has_64_bit_integers && chunk.starts_with("data")) convert_to_doubles(regular, start);
    }
    regular += wav.substr(end);
    // The stated size stays as far from the true one as it was, since that tells of a file cut short.
    const std::uint64_t size = std::max<std::uint64_t>(little_endian(wav, 4, 4), dropped) - dropped;
    put_little_endian(regular, 4, 4, size);
    return regular;
}

} // namespace reprise
