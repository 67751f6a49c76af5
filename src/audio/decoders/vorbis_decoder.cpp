#include "audio/decoders/ogg_packets.hpp"

#include <vorbis/codec.h>

#include <algorithm>

namespace reprise {
namespace {

/// The state of libvorbis. It clears what is still zero without harm.
struct VorbisState : NonCopyable {
    VorbisState() {
        vorbis_info_init(&info);
        vorbis_comment_init(&comment);
    }
    ~VorbisState() {
        vorbis_block_clear(&block);
        vorbis_dsp_clear(&dsp);
        vorbis_comment_clear(&comment);
        vorbis_info_clear(&info);
    }

    vorbis_info info{};
    vorbis_comment comment{};
    vorbis_dsp_state dsp{};
    vorbis_block block{};
};

/// Ogg Vorbis, through libvorbis.
class VorbisDecoder final : public FormatDecoder {
public:
    VorbisDecoder(EncodedSound sound, std::span<const OggPacket> packets) : FormatDecoder(std::move(sound)) {
        constexpr std::size_t headers = 3;
        if (packets.size() < headers || !read_headers(packets.first(headers))) {
            fail("{}: the headers of the Vorbis sound are damaged or cut short", sound_.name);
        }
        // Each block overlaps the one before, so the first to be decoded gives no frames.
        long last_block = 0;
        for (const OggPacket& packet : packets.subspan(headers)) {
            ogg_packet raw = raw_packet(packet);
            const long block = vorbis_packet_blocksize(&vorbis_.info, &raw);
            if (block < 0) continue;
            timeline_.add(packet, last_block > 0 ? (last_block + block) / 4 : 0);
            last_block = block;
        }
        format_ = {static_cast<int>(vorbis_.info.rate), vorbis_.info.channels, timeline_.frames()};
        for (int i = 0; i < vorbis_.comment.comments; ++i) loop_tags_.add(vorbis_.comment.user_comments[i]);
    }

    std::size_t read(std::span<float> samples) override {
        float** planes = nullptr;
        while (vorbis_synthesis_pcmout(&vorbis_.dsp, nullptr) == 0 && next_ < timeline_.entries().size())
            decode_packet();
        const std::size_t channels = format_.channels;
        const std::uint64_t ready = vorbis_synthesis_pcmout(&vorbis_.dsp, &planes);
        const std::size_t frames =
            std::min<std::uint64_t>({ready, samples.size() / channels, format_.frames - position_});
        for (std::size_t channel = 0; channel < channels; ++channel) {
            for (std::size_t i = 0; i < frames; ++i) samples[i * channels + channel] = planes[channel][i];
        }
        vorbis_synthesis_read(&vorbis_.dsp, static_cast<int>(frames));
        position_ += frames;
        return frames;
    }

    void seek(std::uint64_t frame) override {
        if (format_.frames == 0) return;
        const std::uint64_t target = std::min(frame, format_.frames);
        const std::size_t packet = timeline_.find(target);
        position_ = timeline_.entries()[packet].start;
        next_ = packet - 1;
        vorbis_synthesis_restart(&vorbis_.dsp);
        skip(target - position_);
    }

    ChannelLayout layout() override { return vorbis_layout(format_.channels); }

private:
    ogg_packet raw_packet(const OggPacket& packet) const {
        ogg_packet raw{};
        // libvorbis only reads it.
        raw.packet = const_cast<unsigned char*>(packet.data(sound_));
        raw.bytes = static_cast<long>(packet.size);
        raw.b_o_s = packet.offset == 0;
        raw.granulepos = -1;
        return raw;
    }

    bool read_headers(std::span<const OggPacket> headers) {
        for (const OggPacket& header : headers) {
            ogg_packet raw = raw_packet(header);
            if (vorbis_synthesis_headerin(&vorbis_.info, &vorbis_.comment, &raw) != 0) return false;
        }
        return vorbis_synthesis_init(&vorbis_.dsp, &vorbis_.info) == 0 &&
               vorbis_block_init(&vorbis_.dsp, &vorbis_.block) == 0;
    }

    void decode_packet() {
        ogg_packet raw = raw_packet(timeline_.entries()[next_].packet);
        raw.packetno = static_cast<ogg_int64_t>(next_++);
        if (vorbis_synthesis(&vorbis_.block, &raw) == 0) vorbis_synthesis_blockin(&vorbis_.dsp, &vorbis_.block);
    }

    VorbisState vorbis_;
    OggTimeline timeline_;
    std::size_t next_ = 0;
    std::uint64_t position_ = 0;
};

std::unique_ptr<AudioDecoder> open_vorbis(const EncodedSound& sound, std::span<const OggPacket> packets) {
    return mixed_down(std::make_unique<VorbisDecoder>(sound, packets));
}

} // namespace

constexpr detail::OggCodecFormat detail::vorbis_reader{open_vorbis};

} // namespace reprise
