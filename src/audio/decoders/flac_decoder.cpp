#include "audio/decoders/formats.hpp"
#include "audio/decoders/memory_file.hpp"

#include <FLAC/stream_decoder.h>

#include <cmath>
#include <cstdlib>

namespace reprise {
namespace {

/// FLAC, through libFLAC.
class FlacDecoder final : public FormatDecoder {
public:
    explicit FlacDecoder(EncodedSound sound) : FormatDecoder(std::move(sound)), memory_{sound_.bytes} {
        if (!flac_) throw std::bad_alloc();
        FLAC__stream_decoder_set_metadata_respond(flac_.get(), FLAC__METADATA_TYPE_VORBIS_COMMENT);
        FLAC__stream_decoder_init_stream(flac_.get(), on_read, on_seek, on_tell, on_length, on_end, on_frame,
                                         on_metadata, on_error, this);
        if (!FLAC__stream_decoder_process_until_end_of_metadata(flac_.get()) || format_.channels == 0) {
            fail("{}: the headers of the FLAC sound are damaged or cut short", sound_.name);
        }
        // A piece copied out of a longer file keeps that file's length and its numbers for the samples.
        decode_frame();
        origin_ = frame_starts_at_;
        const bool reaches_stated_end = stated_frames_ > origin_ && jump_to(stated_frames_ - 1);
        format_.frames = reaches_stated_end ? stated_frames_ - origin_ : Format::unknown;
        seek(0);
    }

    std::size_t read(std::span<float> samples) override {
        if (taken_ == frame_.size() && !decode_frame()) return 0;
        const std::size_t count = std::min(samples.size(), frame_.size() - taken_);
        std::copy_n(frame_.data() + taken_, count, samples.data());
        taken_ += count;
        return count / format_.channels;
    }

    void seek(std::uint64_t frame) override {
        if (frame > 0 && jump_to(origin_ + frame)) return;
        FLAC__stream_decoder_reset(flac_.get());
        FLAC__stream_decoder_process_until_end_of_metadata(flac_.get());
        frame_.clear();
        taken_ = 0;
        skip(frame);
    }

    ChannelLayout layout() override { return mask_ != 0 ? layout_of_mask(mask_) : flac_layout(format_.channels); }

private:
    using Flac = const FLAC__StreamDecoder*;

    static FlacDecoder& of(void* self) { return *static_cast<FlacDecoder*>(self); }

    bool jump_to(std::uint64_t sample) { return FLAC__stream_decoder_seek_absolute(flac_.get(), sample); }

    bool decode_frame() {
        FLAC__uint64 from = 0;
        FLAC__stream_decoder_get_decode_position(flac_.get(), &from);
        frame_.clear();
        taken_ = 0;
        had_error_ = false;
        while (frame_.empty() && FLAC__stream_decoder_get_state(flac_.get()) < FLAC__STREAM_DECODER_END_OF_STREAM) {
            if (!FLAC__stream_decoder_process_single(flac_.get())) break;
        }
        // What follows the last frame is a tag or padding, unless it begins as a frame does.
        const std::string_view rest = sound_.bytes.substr(std::min<std::uint64_t>(from, sound_.bytes.size()));
        const bool is_damaged =
            frame_.empty() ? rest.starts_with("\xff\xf8") || rest.starts_with("\xff\xf9") : had_error_;
        if (is_damaged && damage_.empty()) {
            damage_ =
                fmt::format("{}: the sound is damaged or cut short after byte {}", sound_.name, sound_.offset + from);
        }
        return !frame_.empty();
    }

    static FLAC__StreamDecoderWriteStatus on_frame(Flac, const FLAC__Frame* frame, const FLAC__int32* const planes[],
                                                   void* self) {
        FlacDecoder& decoder = of(self);
        const FLAC__FrameHeader& header = frame->header;
        if (static_cast<int>(header.channels) != decoder.format_.channels)
            return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
        decoder.frame_starts_at_ = header.number.sample_number;
        const float scale = std::ldexp(1.0f, 1 - static_cast<int>(header.bits_per_sample));
        decoder.frame_.resize(header.blocksize * header.channels);
        decoder.taken_ = 0;
        for (std::size_t channel = 0; channel < header.channels; ++channel) {
            for (std::size_t i = 0; i < header.blocksize; ++i) {
                decoder.frame_[i * header.channels + channel] = static_cast<float>(planes[channel][i]) * scale;
            }
        }
        return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
    }

    static void on_metadata(Flac, const FLAC__StreamMetadata* block, void* self) {
        FlacDecoder& decoder = of(self);
        if (block->type == FLAC__METADATA_TYPE_STREAMINFO) {
            const FLAC__StreamMetadata_StreamInfo& info = block->data.stream_info;
            decoder.format_.rate = static_cast<int>(info.sample_rate);
            decoder.format_.channels = static_cast<int>(info.channels);
            decoder.stated_frames_ = info.total_samples;
            return;
        }
        const FLAC__StreamMetadata_VorbisComment& tags = block->data.vorbis_comment;
        for (const auto& tag : std::span(tags.comments, tags.num_comments)) {
            const std::string comment(tag.entry, tag.entry + tag.length);
            constexpr std::string_view mask_tag = "WAVEFORMATEXTENSIBLE_CHANNEL_MASK=";
            if (comment.starts_with(mask_tag))
                decoder.mask_ = std::strtoul(comment.c_str() + mask_tag.size(), nullptr, 16);
            decoder.loop_tags_.add(comment);
        }
    }

    static void on_error(Flac, FLAC__StreamDecoderErrorStatus, void* self) { of(self).had_error_ = true; }

    static FLAC__StreamDecoderReadStatus on_read(Flac, FLAC__byte* to, std::size_t* size, void* self) {
        *size = of(self).memory_.read(to, *size);
        return *size > 0 ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
    }

    static FLAC__StreamDecoderSeekStatus on_seek(Flac, FLAC__uint64 to, void* self) {
        of(self).memory_.seek(static_cast<std::int64_t>(to), SEEK_SET);
        return FLAC__STREAM_DECODER_SEEK_STATUS_OK;
    }

    static FLAC__StreamDecoderTellStatus on_tell(Flac, FLAC__uint64* position, void* self) {
        *position = of(self).memory_.position;
        return FLAC__STREAM_DECODER_TELL_STATUS_OK;
    }

    static FLAC__StreamDecoderLengthStatus on_length(Flac, FLAC__uint64* size, void* self) {
        *size = of(self).memory_.size();
        return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
    }

    static FLAC__bool on_end(Flac, void* self) { return of(self).memory_.position == of(self).memory_.size(); }

    MemoryFile memory_;
    std::unique_ptr<FLAC__StreamDecoder, void (*)(FLAC__StreamDecoder*)> flac_{FLAC__stream_decoder_new(),
                                                                               FLAC__stream_decoder_delete};
    std::uint64_t stated_frames_ = 0;
    std::uint32_t mask_ = 0;
    /// The number that the file gives its first sample.
    std::uint64_t origin_ = 0;

    /// The samples of the FLAC frame last decoded, and how many of them have been read.
    std::vector<float> frame_;
    std::size_t taken_ = 0;
    std::uint64_t frame_starts_at_ = 0;
    bool had_error_ = false;
};

std::unique_ptr<AudioDecoder> open_flac(const EncodedSound& sound) {
    return mixed_down(std::make_unique<FlacDecoder>(sound));
}

} // namespace

constexpr detail::SoundFormat detail::flac_reader{open_flac};

} // namespace reprise
