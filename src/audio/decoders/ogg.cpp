// libogg sorts a file's pages into streams, so that each codec gets its own and no cover, index, padding or tag.
#include "audio/decoders/ogg_packets.hpp"

#include <ogg/ogg.h>

#include <cstdlib>
#include <deque>
#include <optional>

namespace reprise {
namespace {

std::string_view ogg_bytes(const unsigned char* bytes, long size) {
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

/// Finds the pages that fit their checksums.
class OggPages : NonCopyable {
public:
    explicit OggPages(std::string_view bytes) : unfed_(bytes) { ogg_sync_init(&sync_); }
    ~OggPages() { ogg_sync_clear(&sync_); }

    /// It is valid until the next call.
    std::optional<ogg_page> next() {
        while (true) {
            ogg_page page;
            const long size = ogg_sync_pageseek(&sync_, &page);
            position_ += std::abs(size);
            if (size > 0) return page;
            if (size == 0 && !feed()) return std::nullopt;
        }
    }

    /// The end of the last page.
    std::size_t position() const { return position_; }

private:
    bool feed() {
        constexpr long piece = 1 << 16;
        const std::size_t size = unfed_.copy(ogg_sync_buffer(&sync_, piece), piece);
        unfed_.remove_prefix(size);
        ogg_sync_wrote(&sync_, static_cast<long>(size));
        return size > 0;
    }

    ogg_sync_state sync_{};
    std::string_view unfed_;
    std::size_t position_ = 0;
};

enum class OggCodec { vorbis, opus, flac };

/// The sound of one link. A file made by joining others has a link for each.
struct OggStream : NonCopyable {
    OggStream(OggCodec its_codec, const ogg_page& first_page, std::size_t at) : codec(its_codec), offset(at) {
        ogg_stream_init(&state, ogg_page_serialno(&first_page));
    }
    ~OggStream() { ogg_stream_clear(&state); }

    void append(ogg_page& page) {
        ogg_stream_pagein(&state, &page);
        ogg_packet packet{};
        while (const int status = ogg_stream_packetout(&state, &packet)) {
            if (status < 0) continue; // The numbers of the pages jump where a recording of a broadcast begins.
            const std::string_view content = ogg_bytes(packet.packet, packet.bytes);
            packets.push_back({bytes.size(), content.size(), packet.granulepos, packet.e_o_s != 0});
            bytes += content;
        }
    }

    OggCodec codec;
    std::size_t offset;
    ogg_stream_state state{};
    std::string bytes;
    std::vector<OggPacket> packets;
};

std::optional<OggCodec> codec_of(const ogg_page& first_page) {
    const std::string_view header = ogg_bytes(first_page.body, first_page.body_len);
    if (header.starts_with("\1vorbis")) return OggCodec::vorbis;
    if (header.starts_with("OpusHead")) return OggCodec::opus;
    if (header.starts_with("\177FLAC")) return OggCodec::flac;
    return std::nullopt;
}

[[noreturn]] void fail_at_page(const EncodedSound& sound, std::size_t at) {
    fail("{}: the sound is damaged or cut short in the page at byte {}", sound.name, sound.offset + at);
}

struct OggFile {
    /// The first sound of each link.
    std::deque<OggStream> streams;
    /// Where a last page begins that is cut short or damaged.
    std::optional<std::size_t> broken_end;
};

/// Bytes between pages are padding, unless a page is missing there.
OggFile demux_ogg(const EncodedSound& sound) {
    OggFile file;
    std::deque<OggStream>& streams = file.streams;
    bool link_has_sound = false;
    bool link_is_under_way = false;
    constexpr std::size_t no_gap = SIZE_MAX;
    std::size_t gap = no_gap;
    std::size_t end = 0;
    OggPages pages(sound.bytes);
    while (std::optional<ogg_page> page = pages.next()) {
        const std::size_t start = pages.position() - page->header_len - page->body_len;
        if (start > end && sound.bytes.substr(end).starts_with("OggS")) fail_at_page(sound, end);
        if (start > end) gap = end;
        end = pages.position();

        const bool begins_stream = ogg_page_bos(&*page) != 0;
        if (begins_stream && link_is_under_way) link_has_sound = false;
        link_is_under_way = !begins_stream;
        if (const auto codec = begins_stream && !link_has_sound ? codec_of(*page) : std::nullopt) {
            check_part_count(sound.name, streams.size() + 1);
            streams.emplace_back(*codec, *page, start);
            link_has_sound = true;
        }
        if (!link_has_sound || ogg_page_serialno(&*page) != streams.back().state.serialno) continue;
        if (gap != no_gap && !begins_stream && ogg_page_pageno(&*page) != streams.back().state.pageno)
            fail_at_page(sound, gap);
        gap = no_gap;
        streams.back().append(*page);
    }
    // A recording of a broadcast stops after any page, and does not mark it as the last.
    const std::string_view rest = sound.bytes.substr(end);
    if (rest.starts_with("OggS") || (!rest.empty() && !streams.empty() && streams.back().state.e_o_s == 0))
        file.broken_end = end;
    return file;
}

bool is_ogg(std::string_view bytes) {
    constexpr std::size_t most_padding = 1 << 16;
    return bytes.starts_with("OggS") || OggPages(bytes.substr(0, most_padding)).next();
}

std::unique_ptr<AudioDecoder> open_ogg_stream(const OggStream& stream, EncodedSound sound) {
    using namespace detail;
    if (stream.codec == OggCodec::vorbis)
        return require_reader(linked_vorbis, OptionalFormat::vorbis, sound.name).open(sound, stream.packets);
    if (stream.codec == OggCodec::opus)
        return require_reader(linked_opus, OptionalFormat::opus, sound.name).open(sound, stream.packets);
    // Its packets, after a prefix to the first, are a plain FLAC file.
    sound.bytes.remove_prefix(std::min<std::size_t>(9, sound.bytes.size()));
    return require_reader(linked_flac, OptionalFormat::flac, sound.name).open(sound);
}

std::unique_ptr<AudioDecoder> open_ogg(const EncodedSound& sound) {
    auto [streams, broken_end] = demux_ogg(sound);
    if (streams.empty() && broken_end) fail_at_page(sound, *broken_end);
    if (streams.empty())
        fail("{}: the Ogg file holds no Vorbis, Opus or FLAC sound; convert it: ffmpeg -i FILE new.ogg", sound.name);
    std::vector<std::unique_ptr<AudioDecoder>> parts;
    for (OggStream& stream : streams) {
        const auto copy = std::make_shared<const std::string>(std::move(stream.bytes));
        parts.push_back(
            open_ogg_stream(stream, {sound.name, *copy, sound.offset + stream.offset, sound.loop_tags, copy}));
    }
    std::unique_ptr<AudioDecoder> decoder = concatenated(std::move(parts));
    if (!broken_end) return decoder;
    if (decoder->measure() == 0) fail_at_page(sound, *broken_end);
    decoder->set_warning(fmt::format("the sound is cut short or damaged after byte {}, and plays up to there",
                                     sound.offset + *broken_end));
    return decoder;
}

} // namespace

constexpr detail::OggFormat detail::ogg_reader{is_ogg, open_ogg};

detail::FormatSet detail::formats_in_ogg(const EncodedSound& sound) {
    constexpr OptionalFormat by_codec[] = {OptionalFormat::vorbis, OptionalFormat::opus, OptionalFormat::flac};
    FormatSet formats = set_of(OptionalFormat::ogg);
    OggPages pages(sound.bytes);
    while (const std::optional<ogg_page> page = pages.next()) {
        if (const auto codec = ogg_page_bos(&*page) != 0 ? codec_of(*page) : std::nullopt)
            formats |= set_of(by_codec[static_cast<int>(*codec)]);
    }
    return formats;
}

} // namespace reprise
