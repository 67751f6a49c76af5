#include "audio/decoders/formats.hpp"

#include "assets/internal.hpp"

namespace reprise {
namespace {

/// Patterns, then instruments, each followed by its samples' headers and their data.
std::uint64_t stated_xm_size(std::string_view file) {
    constexpr std::uint64_t usual_version = 0x104, sample_header_size = 40, adpcm = 0xad;
    if (little_endian(file, 58, 2) != usual_version) return 0;
    std::uint64_t end = 60 + little_endian(file, 60, 4);
    for (std::uint64_t left = little_endian(file, 70, 2); left > 0; --left) {
        if (end >= file.size()) return end + 1;
        end += little_endian(file, end, 4) + little_endian(file, end + 7, 2);
    }
    for (std::uint64_t left = little_endian(file, 72, 2); left > 0; --left) {
        if (end >= file.size()) return end + 1;
        const std::uint64_t header_size = little_endian(file, end, 4);
        const std::uint64_t samples = header_size < 29 ? 0 : little_endian(file, end + 27, 2);
        std::uint64_t header = end + header_size;
        end = header + samples * sample_header_size;
        for (std::uint64_t sample = 0; sample < samples; ++sample, header += sample_header_size) {
            const std::uint64_t size = little_endian(file, header, 4);
            end += little_endian(file, header + 17, 1) == adpcm ? 16 + (size + 1) / 2 : size;
        }
    }
    return end;
}

/// Instruments and patterns lie where a table says, in units of 16 bytes.
std::uint64_t stated_s3m_size(std::string_view file) {
    constexpr std::uint64_t header_size = 80, stereo = 2, wide = 4;
    const std::uint64_t table = 0x60 + little_endian(file, 0x20, 2);
    const std::uint64_t instruments = little_endian(file, 0x22, 2), patterns = little_endian(file, 0x24, 2);
    std::uint64_t end = 0;
    for (std::uint64_t index = 0; index < instruments + patterns; ++index) {
        const std::uint64_t at = 16 * little_endian(file, table + 2 * index, 2);
        if (at == 0) continue;
        end = std::max(end, at + (index < instruments ? header_size : little_endian(file, at, 2)));
        const bool is_plain_sample = little_endian(file, at, 1) == 1 && little_endian(file, at + 30, 1) == 0;
        if (index >= instruments || !is_plain_sample) continue;
        const std::uint64_t data = 16 * (little_endian(file, at + 13, 1) << 16 | little_endian(file, at + 14, 2));
        const std::uint64_t flags = little_endian(file, at + 31, 1);
        const std::uint64_t size = little_endian(file, at + 16, 4) * (flags & stereo ? 2 : 1) * (flags & wide ? 2 : 1);
        if (size > 0) end = std::max(end, data + size);
    }
    return end;
}

/// Where the data ends of the sample whose header is at `at`.
std::uint64_t it_sample_end(std::string_view file, std::uint64_t at) {
    constexpr std::uint64_t wide = 2, stereo = 4, compressed = 8, block_size = 0x8000;
    const std::uint64_t flags = little_endian(file, at + 0x12, 1);
    // Before version 2.14, the flag was set on mono samples too.
    const std::uint64_t channels = (flags & stereo) != 0 && little_endian(file, 0x28, 2) >= 0x214 ? 2 : 1;
    const std::uint64_t size = little_endian(file, at + 0x30, 4) * (flags & wide ? 2 : 1);
    std::uint64_t end = little_endian(file, at + 0x48, 4);
    if ((flags & compressed) == 0) return end + size * channels;
    for (std::uint64_t left = (size + block_size - 1) / block_size * channels; left > 0 && end <= file.size(); --left)
        end += 2 + little_endian(file, end, 2);
    return end;
}

/// Samples and patterns lie where a table says.
std::uint64_t stated_it_size(std::string_view file) {
    constexpr std::uint64_t header_size = 80, has_data = 1, not_pcm = 0xc0;
    const std::uint64_t table = 0xc0 + little_endian(file, 0x20, 2) + 4 * little_endian(file, 0x22, 2);
    const std::uint64_t samples = little_endian(file, 0x24, 2), patterns = little_endian(file, 0x26, 2);
    std::uint64_t end = 0, last_sample = 0, last_data = 0;
    for (std::uint64_t index = 0; index < samples + patterns; ++index) {
        const std::uint64_t at = little_endian(file, table + 4 * index, 4);
        if (at == 0) continue;
        end = std::max(end, at + (index < samples ? header_size : 8 + little_endian(file, at, 2)));
        if (index >= samples || (little_endian(file, at + 0x12, 1) & has_data) == 0) continue;
        if ((little_endian(file, at + 0x2e, 1) & not_pcm) != 0) continue;
        if (const std::uint64_t data = little_endian(file, at + 0x48, 4); data > last_data) {
            last_data = data;
            last_sample = at;
        }
    }
    return last_sample == 0 ? end : std::max(end, it_sample_end(file, last_sample));
}

} // namespace

std::uint64_t stated_mod_size(std::string_view file, int patterns, int channels) {
    constexpr std::uint64_t header_size = 1084, rows = 64, note_size = 4, samples = 31, sample_header_size = 30;
    std::uint64_t size = header_size + rows * note_size * patterns * channels;
    // ModPlug can pack samples, each behind this mark.
    if (file.find("ADPCM", size) != std::string_view::npos) return size;
    for (std::uint64_t sample = 0; sample < samples; ++sample) {
        // One word stands for no sample.
        if (const std::uint64_t words = big_endian(file, 42 + sample * sample_header_size, 2); words > 1)
            size += 2 * words;
    }
    return size;
}

std::uint64_t stated_module_size(std::string_view file) {
    constexpr std::uint64_t s3m_mark = 0x5343524d; // "SCRM"
    if (file.starts_with("Extended Module: ")) return stated_xm_size(file);
    if (file.starts_with("IMPM")) return stated_it_size(file);
    return big_endian(file, 44, 4) == s3m_mark ? stated_s3m_size(file) : 0;
}

} // namespace reprise
