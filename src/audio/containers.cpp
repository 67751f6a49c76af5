#include "audio/containers.hpp"

#include "assets/byte_order.hpp"
#include "core/fail.hpp"

#include <array>

namespace reprise {
namespace {

constexpr std::string_view ogg_mark = "OggS";

/// WAV and its kin.
bool is_cut_wav(std::string_view file) {
    std::uint64_t stated = 0;
    if (file.starts_with("RIFF")) stated = little_endian(file, 4, 4);
    if (file.starts_with("RF64")) stated = little_endian(file, 20, 8);
    if (file.starts_with("RIFX") || file.starts_with("FORM")) stated = big_endian(file, 4, 4);
    // A program that writes to a pipe states a huge size, and some count the first 8 bytes in.
    constexpr std::uint64_t unknown = 0x7f000000;
    return stated < unknown && stated > file.size();
}

/// An MP3 file states its size only if its first frame is a Xing header.
bool is_cut_mp3(std::string_view file) {
    if (file.starts_with("ID3")) {
        std::size_t tag_size = 0;
        for (std::size_t at = 6; at < 10; ++at) tag_size = tag_size << 7 | big_endian(file, at, 1);
        file.remove_prefix(std::min(10 + tag_size, file.size()));
    }
    const std::string_view start = file.substr(0, 40);
    const std::size_t header = std::min(start.find("Xing"), start.find("Info"));
    constexpr std::uint64_t states_frames_and_size = 3;
    if (!start.starts_with('\xff') || header == std::string_view::npos) return false;
    if ((big_endian(file, header + 4, 4) & states_frames_and_size) != states_frames_and_size) return false;
    // Some encoders count the tags in.
    return file.size() < big_endian(file, header + 12, 4) / 10 * 9;
}

/// It may be more than is left of the file.
std::size_t ogg_page_size(std::string_view page) {
    constexpr std::size_t header_size = 27;
    if (page.size() < header_size) return header_size;
    const std::size_t segments = big_endian(page, header_size - 1, 1);
    std::size_t size = header_size + segments;
    for (const unsigned char length : page.substr(header_size, segments)) size += length;
    return size;
}

[[noreturn]] void fail_at_page(const std::string& name, std::size_t at) {
    fail("{}: the sound is damaged in the page at byte {}", name, at);
}

/// Leaves off a tag after the last page, which would hide the length from libsndfile.
std::string_view ogg_pages_in(const std::string& name, std::string_view file) {
    constexpr std::uint64_t first_page_flag = 2, last_page_flag = 4;
    std::size_t at = 0;
    bool has_ended = false;
    while (file.substr(at).starts_with(ogg_mark)) {
        const std::size_t size = ogg_page_size(file.substr(at));
        if (size > file.size() - at) fail_as_cut_short(name, file);
        const std::uint64_t flags = big_endian(file, at + 5, 1);
        if (has_ended && (flags & first_page_flag) != 0)
            fail("{}: a second sound begins at byte {}; encode them as one", name, at);
        has_ended = (flags & last_page_flag) != 0;
        at += size;
    }
    if (!has_ended && file.size() - at < ogg_mark.size()) fail_as_cut_short(name, file);
    if (!has_ended) fail_at_page(name, at);
    return file.substr(0, at);
}

/// Ogg's CRC-32 runs from the high bit, unlike zlib's.
constexpr std::array<std::uint32_t, 256> ogg_crc_table = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
        std::uint32_t crc = byte << 24;
        for (int bit = 0; bit < 8; ++bit) crc = crc << 1 ^ (crc >> 31) * 0x04c11db7;
        table[byte] = crc;
    }
    return table;
}();

bool fits_its_checksum(std::string_view page) {
    constexpr std::size_t checksum_at = 22, checksum_size = 4;
    std::uint32_t crc = 0;
    for (const std::string_view part : {page.substr(0, checksum_at), std::string_view("\0\0\0\0", checksum_size),
                                        page.substr(checksum_at + checksum_size)}) {
        for (const unsigned char byte : part) crc = crc << 8 ^ ogg_crc_table[crc >> 24 ^ byte];
    }
    return crc == little_endian(page, checksum_at, checksum_size);
}

} // namespace

void fail_as_cut_short(const std::string& name, std::string_view file) {
    fail("{}: the sound is cut short after {} bytes", name, file.size());
}

std::string_view whole_sound_in(const std::string& name, std::string_view file) {
    if (is_cut_wav(file) || is_cut_mp3(file)) fail_as_cut_short(name, file);
    return file.starts_with(ogg_mark) ? ogg_pages_in(name, file) : file;
}

void check_ogg_pages(const std::string& name, std::string_view sound) {
    for (std::size_t at = 0; sound.substr(at).starts_with(ogg_mark);) {
        const std::string_view page = sound.substr(at, ogg_page_size(sound.substr(at)));
        if (!fits_its_checksum(page)) fail_at_page(name, at);
        at += page.size();
    }
}

} // namespace reprise
