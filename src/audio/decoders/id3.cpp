// MP3's library is optional, and other formats carry these tags too.
#include "assets/internal.hpp"
#include "audio/decoders/formats.hpp"

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t id3_header_size = 10;

/// A number of four bytes that use seven bits each.
std::size_t synchsafe_number(std::string_view bytes, std::size_t at) {
    std::size_t number = 0;
    for (std::size_t byte = 0; byte < 4; ++byte) number = number << 7 | (big_endian(bytes, at + byte, 1) & 0x7f);
    return number;
}

/// Unsynchronisation puts a zero after each 0xff, so that no player takes the tag for a frame of sound.
std::string resynchronised(std::string_view bytes) {
    std::string plain;
    for (std::size_t at = 0; at < bytes.size(); ++at) {
        if (at == 0 || bytes[at] != '\0' || bytes[at - 1] != '\xff') plain += bytes[at];
    }
    return plain;
}

/// A text frame's strings, each ended by a zero. Loop tags are ASCII, so any other character becomes '?'.
std::string id3_ascii(std::string_view frame) {
    constexpr std::uint64_t utf16_with_bom = 1, utf16_big_endian = 2;
    const std::uint64_t encoding = big_endian(frame, 0, 1);
    const std::size_t width = encoding == utf16_with_bom || encoding == utf16_big_endian ? 2 : 1;
    bool is_big_endian = true;
    std::string text;
    for (std::size_t at = 1; at + width <= frame.size(); at += width) {
        const std::uint64_t unit = is_big_endian ? big_endian(frame, at, width) : little_endian(frame, at, width);
        if (unit == 0xfffe)
            is_big_endian = !is_big_endian;
        else if (unit != 0xfeff)
            text += unit < 0x80 ? static_cast<char>(unit) : '?';
    }
    return text + '\0';
}

void add_user_text(std::string_view frame, LoopTags& tags) {
    const std::string text = id3_ascii(frame);
    const std::size_t name_end = text.find('\0');
    if (name_end + 1 < text.size()) tags.add(text.substr(0, name_end), &text[name_end + 1]);
}

/// The text in a TXXX frame of ID3v2.3 or 2.4; nothing if it is compressed or encrypted.
std::string frame_content(std::string_view frame, std::uint64_t version, std::uint64_t flags) {
    const bool is_old = version == 3;
    const std::uint64_t unreadable = is_old ? 0xc0 : 0x0c, has_group = is_old ? 0x20 : 0x40;
    constexpr std::uint64_t is_unsynchronised = 2, has_length = 1;
    if ((flags & unreadable) != 0) return {};
    std::string content = !is_old && (flags & is_unsynchronised) != 0 ? resynchronised(frame) : std::string(frame);
    if ((flags & has_group) != 0) content.erase(0, 1);
    if (!is_old && (flags & has_length) != 0) content.erase(0, 4);
    return content;
}

void read_id3_tag(std::string_view tag, LoopTags& tags) {
    constexpr std::uint64_t is_unsynchronised = 0x80, has_extended_header = 0x40, frame_is_unsynchronised = 2;
    const std::uint64_t version = big_endian(tag, 3, 1), flags = big_endian(tag, 5, 1);
    if (version < 2 || version > 4 || tag.size() < id3_header_size) return;
    std::string_view frames = tag.substr(id3_header_size, synchsafe_number(tag, 6));
    // Before 2.4, sizes count the bytes as they were before unsynchronisation.
    std::string plain;
    if ((flags & is_unsynchronised) != 0 && version < 4) frames = plain = resynchronised(frames);
    const auto skip = [&](std::uint64_t size) { frames.remove_prefix(std::min<std::uint64_t>(size, frames.size())); };
    if ((flags & has_extended_header) != 0)
        skip(version == 4 ? synchsafe_number(frames, 0) : big_endian(frames, 0, 4) + 4);

    const std::size_t header_size = version == 2 ? 6 : 10;
    while (frames.size() > header_size && frames.front() != '\0') {
        std::uint64_t size = version == 2 ? big_endian(frames, 3, 3) : big_endian(frames, 4, 4);
        if (version == 4) size = synchsafe_number(frames, 4);
        const std::string_view frame = frames.substr(header_size, size);
        if (frame.size() < size) return;
        if (version == 2 && frames.starts_with("TXX")) add_user_text(frame, tags);
        if (version > 2 && frames.starts_with("TXXX")) {
            const std::uint64_t inherited = (flags & is_unsynchronised) != 0 ? frame_is_unsynchronised : 0;
            add_user_text(frame_content(frame, version, big_endian(frames, 9, 1) | inherited), tags);
        }
        skip(header_size + size);
    }
}

} // namespace

std::size_t id3_tag_size(std::string_view bytes) {
    constexpr std::uint64_t has_footer = 0x10;
    if (!bytes.starts_with("ID3")) return 0;
    return synchsafe_number(bytes, 6) + ((big_endian(bytes, 5, 1) & has_footer) != 0 ? 2 : 1) * id3_header_size;
}

LoopTags loop_tags_in_id3(std::string_view tags) {
    LoopTags found;
    while (true) {
        tags.remove_prefix(std::min(tags.find_first_not_of('\0'), tags.size()));
        const std::string_view tag = tags.substr(0, id3_tag_size(tags));
        if (tag.empty()) return found;
        read_id3_tag(tag, found);
        tags.remove_prefix(tag.size());
    }
}

} // namespace reprise
