#include "audio/transcode.hpp"

#include "audio/decoder.hpp"

#include <vorbis/vorbisenc.h>

#include <vector>

namespace reprise::detail {
namespace {

/// Writes Ogg Vorbis to memory. libsndfile could, but it gives each file a random serial number.
class VorbisEncoder : NonCopyable {
public:
    VorbisEncoder() {
        vorbis_info_init(&info_);
        vorbis_comment_init(&comment_);
        ogg_stream_init(&stream_, 1);
    }
    ~VorbisEncoder() {
        ogg_stream_clear(&stream_);
        vorbis_block_clear(&block_);
        vorbis_dsp_clear(&dsp_);
        vorbis_comment_clear(&comment_);
        vorbis_info_clear(&info_);
    }

    /// False if Vorbis has no mode for this format.
    bool begin(const AudioDecoder::Format& format, const LoopTags& loop) {
        // About 224 kbit/s in stereo: a second lossy coding must add as little as it can.
        constexpr float quality = 0.7f;
        if (vorbis_encode_init_vbr(&info_, format.channels, format.rate, quality) != 0) return false;
        if (vorbis_analysis_init(&dsp_, &info_) != 0 || vorbis_block_init(&dsp_, &block_) != 0) return false;
        if (!loop.start.empty()) vorbis_comment_add_tag(&comment_, "LOOPSTART", loop.start.c_str());
        if (!loop.end.empty()) vorbis_comment_add_tag(&comment_, "LOOPEND", loop.end.c_str());
        if (!loop.length.empty()) vorbis_comment_add_tag(&comment_, "LOOPLENGTH", loop.length.c_str());

        ogg_packet headers[3]{};
        vorbis_analysis_headerout(&dsp_, &comment_, &headers[0], &headers[1], &headers[2]);
        for (ogg_packet& header : headers) ogg_stream_packetin(&stream_, &header);
        // The sound must begin on a page of its own.
        take_pages(ogg_stream_flush);
        return true;
    }

    /// Takes interleaved frames, of which there must be some.
    void write(std::span<const float> samples) {
        const std::size_t channels = info_.channels, frames = samples.size() / channels;
        float** const planes = vorbis_analysis_buffer(&dsp_, static_cast<int>(frames));
        for (std::size_t i = 0; i < samples.size(); ++i) planes[i % channels][i / channels] = samples[i];
        encode(frames);
    }

    std::string finish() {
        encode(0);
        take_pages(ogg_stream_flush);
        return std::move(file_);
    }

private:
    /// To libvorbis, no frames is the end.
    void encode(std::size_t frames) {
        vorbis_analysis_wrote(&dsp_, static_cast<int>(frames));
        while (vorbis_analysis_blockout(&dsp_, &block_) == 1) {
            vorbis_analysis(&block_, nullptr);
            vorbis_bitrate_addblock(&block_);
            ogg_packet packet{};
            while (vorbis_bitrate_flushpacket(&dsp_, &packet) == 1) ogg_stream_packetin(&stream_, &packet);
            take_pages(ogg_stream_pageout);
        }
    }

    void take_pages(int (*next_page)(ogg_stream_state*, ogg_page*)) {
        ogg_page page{};
        while (next_page(&stream_, &page) != 0) {
            file_.append(reinterpret_cast<const char*>(page.header), page.header_len);
            file_.append(reinterpret_cast<const char*>(page.body), page.body_len);
        }
    }

    vorbis_info info_{};
    vorbis_comment comment_{};
    vorbis_dsp_state dsp_{};
    vorbis_block block_{};
    ogg_stream_state stream_{};
    std::string file_;
};

std::unique_ptr<AudioDecoder> decoder_if_mp3(const std::string& name, std::string_view bytes) try {
    std::unique_ptr<AudioDecoder> decoder = open_decoder(name, bytes);
    return decoder->is_mpeg() && decoder->measure() > 0 ? std::move(decoder) : nullptr;
} catch (const Error&) {
    return nullptr; // Loading it gives the same error, to someone who can report it.
}

} // namespace

std::optional<std::string> mp3_as_vorbis(const std::string& name, std::string_view bytes) {
    const std::unique_ptr<AudioDecoder> source = decoder_if_mp3(name, bytes);
    if (!source) return std::nullopt;
    const AudioDecoder::Format format = source->format();
    const auto expect = [&](bool is_same, std::string_view cause) {
        if (!is_same) fail("{}: cannot convert it, for {}; do it yourself: ffmpeg -i FILE sound.ogg", name, cause);
    };

    VorbisEncoder encoder;
    expect(encoder.begin(format, source->loop_tags()), "Vorbis has no mode for its sample rate");
    constexpr std::size_t frames_to_a_read = 2048;
    std::vector<float> piece(frames_to_a_read * format.channels);
    while (const std::size_t frames = source->read(piece)) encoder.write({piece.data(), frames * format.channels});
    if (!source->damage().empty()) throw Error(source->damage());
    std::string vorbis = encoder.finish();
    // A rule may read a sound's length, so one frame more or less could change the game.
    expect(open_decoder(name, vorbis)->measure() == format.frames, "its length would change");
    return vorbis;
}

} // namespace reprise::detail
