#include <reprise/assets/source.hpp>
#include <reprise/audio/clips.hpp>

#include "audio/decoder.hpp"
#include "core/internal.hpp"

namespace reprise {
namespace {

/// Throws if decoding has met damage or found nothing, and warns of lesser defects.
void check_decoded(const AssetSource& source, const AudioDecoder& decoder, std::uint64_t frames) {
    if (!decoder.damage().empty()) throw Error(decoder.damage());
    if (frames == 0) source.fail("the file holds no sound");
    if (!decoder.warning().empty()) source.warn(decoder.warning());
}

LoopPoints loop_of(const AssetSource& source, const AudioDecoder& decoder, std::uint64_t frames) {
    try {
        return decoder.loop_tags().points(decoder.format().rate, frames);
    } catch (const Error& error) {
        source.warn(fmt::format("{}; the whole sound will loop", error.what()));
        return {};
    }
}

} // namespace

SoundClip SoundClip::load(const AssetSource& source) {
    const std::unique_ptr<AudioDecoder> decoder = open_decoder(source.name(), source.bytes());
    const AudioDecoder::Format format = decoder->format();
    SoundClip clip{.rate = format.rate, .channels = format.channels};
    if (decoder->measure() > max_frames) {
        check_decoded(source, *decoder, decoder->skip(1));
        clip.too_long = true;
        return clip;
    }

    // The stated length may be false, so memory follows what really comes.
    constexpr std::size_t frames_to_a_read = 2048;
    std::vector<float> piece(frames_to_a_read * format.channels);
    std::vector<float> samples;
    while (const std::size_t read = decoder->read(piece)) {
        samples.insert(samples.end(), piece.data(), piece.data() + read * format.channels);
        if (samples.size() > max_frames * format.channels) source.fail("the sound is damaged: it outlasts its length");
    }
    samples.shrink_to_fit();
    clip.samples = std::make_shared<const std::vector<float>>(std::move(samples));
    check_decoded(source, *decoder, clip.frames());
    clip.loop = loop_of(source, *decoder, clip.frames());
    return clip;
}

MusicTrack MusicTrack::load(const AssetSource& source) {
    const std::unique_ptr<AudioDecoder> decoder = open_decoder(source.name(), source.bytes());
    const std::uint64_t frames = decoder->measure();
    check_decoded(source, *decoder, std::min(frames, decoder->skip(1)));
    return {source.name(), source.shared_bytes(), static_cast<double>(frames) / decoder->format().rate,
            loop_of(source, *decoder, frames)};
}

} // namespace reprise
