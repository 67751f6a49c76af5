#pragma once

#include "audio/decoders/formats.hpp"

#include <algorithm>

namespace reprise {

/// Where one packet of an Ogg stream lies in `EncodedSound::bytes`.
struct OggPacket {
    std::size_t offset = 0;
    std::size_t size = 0;
    /// The count of frames that its page states, if it is the page's last packet; otherwise -1.
    std::int64_t granule = -1;
    bool ends_stream = false;

    const unsigned char* data(const EncodedSound& sound) const {
        return reinterpret_cast<const unsigned char*>(sound.bytes.data()) + offset;
    }
};

/// The packets that hold sound, placed by the frames that each gives. libvorbisfile and libopusfile place them by what
/// the pages state, which in files from ffmpeg can be off by enough to spoil a loop, or negative.
class OggTimeline {
public:
    struct Entry {
        OggPacket packet{};
        std::uint64_t start = 0;
    };

    void add(const OggPacket& packet, std::uint64_t frames) {
        entries_.push_back({packet, frames_});
        frames_ += frames;
        if (packet.granule == -1) return;
        // The last page states fewer frames than its packets give, to take off the padding.
        const std::uint64_t given = frames_ - page_end_;
        const std::uint64_t stated = static_cast<std::uint64_t>(packet.granule) - page_granule_;
        padding_ = packet.ends_stream && stated < given ? given - stated : 0;
        page_end_ = frames_;
        page_granule_ = packet.granule;
    }

    const std::vector<Entry>& entries() const { return entries_; }
    /// Without the encoder's padding at the end.
    std::uint64_t frames() const { return frames_ - padding_; }
    /// The index of the packet that gives this frame. There must be a packet.
    std::size_t find(std::uint64_t frame) const {
        return std::ranges::upper_bound(entries_, frame, {}, &Entry::start) - entries_.begin() - 1;
    }

private:
    std::vector<Entry> entries_;
    std::uint64_t frames_ = 0;
    std::uint64_t padding_ = 0;
    /// `frames_` at the end of the last whole page, and what that page stated.
    std::uint64_t page_end_ = 0;
    std::uint64_t page_granule_ = 0;
};

} // namespace reprise
