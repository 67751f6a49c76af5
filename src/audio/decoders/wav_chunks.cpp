#include "audio/decoders/wav_chunks.hpp"

#include "assets/internal.hpp"

#include <algorithm>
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
    if (dropped == 0 && format < samples) return {};

    if (samples < format) std::rotate(samples, format, format + 1);
    std::string regular(wav.substr(0, riff_header_size));
    for (const std::string_view chunk : chunks) regular += chunk;
    regular += wav.substr(end);
    // The stated size stays as far from the true one as it was, since that tells of a file cut short.
    const std::uint64_t size = std::max<std::uint64_t>(little_endian(wav, 4, 4), dropped) - dropped;
    for (std::size_t byte = 0; byte < 4; ++byte) regular[4 + byte] = static_cast<char>(size >> 8 * byte);
    return regular;
}

} // namespace reprise
