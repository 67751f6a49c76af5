#include "audio/decoders/ogg_packets.hpp"

#include <opus_multistream.h>
#include <opusfile.h>

#include <algorithm>

namespace reprise {
namespace {

/// Ogg Opus, through libopus; libopusfile reads its headers. Opus is at 48 kHz, whatever it was made from.
class OggOpusDecoder final : public FormatDecoder {
public:
    OggOpusDecoder(EncodedSound sound, std::span<const OggPacket> packets) : FormatDecoder(std::move(sound)) {
        if (packets.size() < 2 || !read_head(packets[0])) {
            fail("{}: the headers of the Opus sound are damaged, or it has over 8 channels; `ffmpeg -i FILE -ac 2 "
                 "new.opus` mixes those down",
                 sound_.name);
        }
        read_tags(packets[1]);
        for (const OggPacket& packet : packets.subspan(2)) {
            const int frames = opus_packet_get_nb_samples(packet.data(sound_), packet.size, rate);
            if (frames > 0) timeline_.add(packet, frames);
        }
        format_ = {rate, head_.channel_count,
                   std::max<std::uint64_t>(timeline_.frames(), head_.pre_skip) - head_.pre_skip};
        decoded_.resize(longest_packet * format_.channels);
        seek(0);
    }

    std::size_t read(std::span<float> samples) override {
        const std::size_t channels = format_.channels;
        const std::uint64_t end = timeline_.frames();
        while (position_ >= decoded_end_ && position_ < end) {
            if (!decode_packet()) return 0;
        }
        if (position_ >= end) return 0;
        const std::size_t frames =
            std::min<std::uint64_t>(samples.size() / channels, std::min(decoded_end_, end) - position_);
        std::copy_n(&decoded_[(position_ - decoded_start_) * channels], frames * channels, samples.data());
        position_ += frames;
        return frames;
    }

    void seek(std::uint64_t frame) override {
        if (timeline_.entries().empty()) return;
        position_ = std::min(frame, format_.frames) + head_.pre_skip;
        // A decoder that starts afresh takes a while to agree with one that has played all before.
        constexpr std::uint64_t pre_roll = rate / 2;
        next_ = timeline_.find(position_ - std::min(position_, pre_roll));
        decoded_end_ = 0;
        opus_multistream_decoder_ctl(opus_.get(), OPUS_RESET_STATE);
    }

    ChannelLayout layout() override {
        return has_speakers_ ? vorbis_layout(format_.channels) : wav_layout(format_.channels);
    }

private:
    static constexpr int rate = 48000;
    static constexpr int longest_packet = rate * 120 / 1000;

    bool read_head(const OggPacket& packet) {
        std::vector<unsigned char> bytes(packet.data(sound_), packet.data(sound_) + packet.size);
        // libopusfile refuses the mapping family 255, which differs from 1 only in naming no speakers.
        constexpr std::size_t family_at = 18;
        has_speakers_ = bytes.size() <= family_at || bytes[family_at] != 255;
        if (!has_speakers_) bytes[family_at] = 1;
        if (opus_head_parse(&head_, bytes.data(), bytes.size()) != 0) return false;
        opus_.reset(opus_multistream_decoder_create(rate, head_.channel_count, head_.stream_count, head_.coupled_count,
                                                    head_.mapping, nullptr));
        return opus_ && opus_multistream_decoder_ctl(opus_.get(), OPUS_SET_GAIN(head_.output_gain)) == OPUS_OK;
    }

    void read_tags(const OggPacket& packet) {
        OpusTags tags{};
        if (opus_tags_parse(&tags, packet.data(sound_), packet.size) != 0) return;
        for (int i = 0; i < tags.comments; ++i) loop_tags_.add(tags.user_comments[i]);
        opus_tags_clear(&tags);
    }

    bool decode_packet() {
        const auto& [packet, start] = timeline_.entries()[next_];
        const int frames = opus_multistream_decode_float(opus_.get(), packet.data(sound_), packet.size, decoded_.data(),
                                                         longest_packet, 0);
        if (frames != opus_packet_get_nb_samples(packet.data(sound_), packet.size, rate)) {
            damage_ = fmt::format("{}: the sound is damaged after {} s", sound_.name, start / rate);
            return false;
        }
        ++next_;
        decoded_start_ = start;
        decoded_end_ = start + frames;
        return true;
    }

    OpusHead head_{};
    bool has_speakers_ = true;
    std::unique_ptr<OpusMSDecoder, void (*)(OpusMSDecoder*)> opus_{nullptr, opus_multistream_decoder_destroy};
    OggTimeline timeline_;
    std::size_t next_ = 0;
    /// These count frames as the timeline does, with the encoder's delay.
    std::uint64_t position_ = 0;
    std::uint64_t decoded_start_ = 0;
    std::uint64_t decoded_end_ = 0;
    std::vector<float> decoded_;
};

std::unique_ptr<AudioDecoder> open_opus(const EncodedSound& sound, std::span<const OggPacket> packets) {
    return mixed_down(std::make_unique<OggOpusDecoder>(sound, packets));
}

} // namespace

constexpr detail::OggCodecFormat detail::opus_reader{open_opus};

} // namespace reprise
