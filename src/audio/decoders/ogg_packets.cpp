#include "audio/decoders/ogg_packets.hpp"

#include <algorithm>

namespace reprise {

void OggTimeline::add(const OggPacket& packet, std::uint64_t frames) {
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

std::size_t OggTimeline::find(std::uint64_t frame) const {
    return std::ranges::upper_bound(entries_, frame, {}, &Entry::start) - entries_.begin() - 1;
}

} // namespace reprise
