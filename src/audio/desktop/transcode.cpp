#include "audio/transcode.hpp"

#include "audio/decoders/formats.hpp"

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

/// The size of the frame of MP3 that begins these bytes, or 0.
std::size_t mp3_frame_size(std::string_view bytes) {
    constexpr int kilobits[2][16] = {{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0},
                                     {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0}};
    // By the version, which is 2.5, none, 2 or 1.
    constexpr int rates[4][4] = {{11025, 12000, 8000}, {}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    constexpr std::uint64_t sync_and_layer = 0xffe600, layer_3 = 0xffe200;
    const std::uint64_t header = big_endian(bytes, 0, 3), version = header >> 11 & 3;
    const int rate = rates[version][header >> 2 & 3], bits = 1000 * kilobits[version == 3 ? 1 : 0][header >> 4 & 15];
    if ((header & sync_and_layer) != layer_3 || rate == 0 || bits == 0) return 0;
    return (version == 3 ? 144 : 72) * bits / rate + (header >> 1 & 1);
}

/// libopenmpt does not tell how samples are coded, but an MO3 holds the frames of MP3 as they are. A J2B needs zlib.
bool needs_system_openmpt(std::string_view file) {
    if (file.starts_with("MUSE\xde\xad")) return true;
    if (!file.starts_with("MO3")) return false;
    for (std::size_t at = file.find('\xff'); at != std::string_view::npos; at = file.find('\xff', at + 1)) {
        const std::string_view frame = file.substr(at);
        const std::size_t size = mp3_frame_size(frame);
        if (size == 0 || size >= frame.size()) continue;
        if (frame.substr(size, 2) == frame.substr(0, 2) && mp3_frame_size(frame.substr(size)) > 0) return true;
    }
    return false;
}

/// Encodes as many frames as the source states.
std::string as_vorbis(const std::string& name, AudioDecoder& source, const LoopTags& loop) {
    const AudioDecoder::Format format = source.format();
    const auto expect = [&](bool is_same, std::string_view cause) {
        if (!is_same) fail("{}: cannot convert it, for {}; do it yourself: ffmpeg -i FILE sound.ogg", name, cause);
    };

    VorbisEncoder encoder;
    expect(encoder.begin(format, loop), "Vorbis has no mode for its sample rate");
    constexpr std::uint64_t frames_to_a_read = 2048;
    std::vector<float> piece(frames_to_a_read * format.channels);
    for (std::uint64_t left = format.frames; left > 0;) {
        const std::size_t frames = source.read({piece.data(), std::min(left, frames_to_a_read) * format.channels});
        if (frames == 0) break;
        encoder.write({piece.data(), frames * format.channels});
        left -= frames;
    }
    if (!source.damage().empty()) throw Error(source.damage());
    std::string vorbis = encoder.finish();
    // A rule may read a sound's length, so one frame more or less could change the game.
    expect(open_decoder(name, vorbis)->measure() == format.frames, "its length would change");
    return vorbis;
}

} // namespace

std::optional<std::string> mp3_as_vorbis(const std::string& name, std::string_view bytes) {
    const std::unique_ptr<AudioDecoder> source = decoder_if_mp3(name, bytes);
    if (!source) return std::nullopt;
    std::string vorbis = as_vorbis(name, *source, source->loop_tags());
    if (source->skip(1) > 0) fail("{}: the sound is damaged: it outlasts its length", name);
    return vorbis;
}

std::optional<std::string> module_as_vorbis(const std::string& name, std::string_view bytes) {
    if (!holds_tracker_module(name, bytes) || !needs_system_openmpt(bytes)) return std::nullopt;
    std::unique_ptr<AudioDecoder> source;
    try {
        source = open_decoder(name, bytes);
    } catch (const Error&) {
        return std::nullopt; // Loading it gives the same error, to someone who can report it.
    }
    const AudioDecoder::Format format = source->format();
    if (format.frames == 0) return std::nullopt;
    constexpr std::uint64_t hour = 3600;
    if (format.frames > hour * format.rate)
        fail("{}: cannot convert it, for it plays for over an hour; save it as IT or XM", name);
    // Otherwise libopenmpt might begin to fade out before the last frame.
    source->loop_by_itself();
    return as_vorbis(name, *source, {.start = std::to_string(restart_of_module(name, bytes))});
}

} // namespace reprise::detail
