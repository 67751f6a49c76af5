#include <reprise/assets/source.hpp>
#include <reprise/audio/clips.hpp>

#include "assets/classify.hpp"
#include "audio/decoder.hpp"
#include "core/fail.hpp"

namespace reprise {

std::unique_ptr<Decoder> open_decoder(const std::string& name, std::shared_ptr<const std::string> bytes) {
    if (bytes->empty()) fail("{}: the sound file is empty", name);
    auto decoder = is_tracker_module(name) ? open_tracker_module(name, *bytes) : open_sampled(name, std::move(bytes));
    const Decoder::Format& format = decoder->format();
    if (format.channels > 2) fail("{}: the sound has {} channels; save it as mono or stereo", name, format.channels);
    constexpr int highest_rate = 384000;
    if (format.rate > highest_rate) fail("{}: the sound is at {} Hz; the limit is {}", name, format.rate, highest_rate);
    return decoder;
}

SoundClip SoundClip::load(const AssetSource& source) {
    const std::unique_ptr<Decoder> decoder = open_decoder(source.name(), source.shared_bytes());
    const Decoder::Format format = decoder->format();

    // The stated length may be unknown or false, so memory follows what really comes.
    constexpr std::size_t piece = 8192;
    std::vector<float> samples;
    std::size_t frames = 0;
    for (std::size_t read = piece; read > 0; frames += read) {
        if (frames > max_frames || (format.frames > max_frames && format.length_is_exact)) {
            source.fail(fmt::format("a sound effect may last {} s at most; in a folder named \"music\" it is streamed",
                                    max_frames / format.rate));
        }
        samples.resize((frames + piece) * format.channels);
        read = decoder->read(std::span(samples).last(piece * format.channels));
    }
    if (format.length_is_exact && frames < format.frames) {
        source.fail(
            fmt::format("the sound is damaged or cut short: {} of its {} frames can be read", frames, format.frames));
    }
    samples.resize(frames * format.channels);
    samples.shrink_to_fit();
    return {format.rate, format.channels, std::make_shared<const std::vector<float>>(std::move(samples))};
}

MusicTrack MusicTrack::load(const AssetSource& source) {
    const std::unique_ptr<Decoder> decoder = open_decoder(source.name(), source.shared_bytes());
    float first[2];
    if (decoder->read(first) == 0) source.fail("the music holds no sound");
    decoder->check_whole();
    return {source.name(), source.shared_bytes(),
            static_cast<double>(decoder->format().frames) / decoder->format().rate};
}

} // namespace reprise
