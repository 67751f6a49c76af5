#include <reprise/assets/source.hpp>
#include <reprise/audio/clips.hpp>

#include "assets/classify.hpp"
#include "audio/decoder.hpp"
#include "core/fail.hpp"

#include <array>

namespace reprise {
namespace {

constexpr std::size_t frames_to_a_read = 8192;

/// Decodes the rest, for a file that does not state its length.
std::uint64_t count_frames(Decoder& decoder) {
    std::vector<float> samples(frames_to_a_read * decoder.format().channels);
    std::uint64_t frames = 0;
    while (const std::size_t read = decoder.read(samples)) frames += read;
    return frames;
}

} // namespace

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
    const auto open = [&] { return open_decoder(source.name(), source.shared_bytes()); };
    const std::unique_ptr<Decoder> decoder = open();
    const Decoder::Format format = decoder->format();
    const auto fail_as_too_long = [&] {
        source.fail(fmt::format("a sound effect may last {} s at most; in a folder named \"music\" it is streamed",
                                max_frames / format.rate));
    };
    if (format.frames > max_frames && (format.length_is_exact || open()->holds(max_frames))) fail_as_too_long();

    // The stated length may be unknown or false, so memory follows what really comes.
    std::vector<float> samples;
    std::size_t frames = 0;
    for (std::size_t read = frames_to_a_read; read > 0; frames += read) {
        if (frames > max_frames) fail_as_too_long();
        samples.resize((frames + frames_to_a_read) * format.channels);
        read = decoder->read(std::span(samples).last(frames_to_a_read * format.channels));
    }
    if (format.length_is_exact && frames < format.frames) {
        source.fail(
            fmt::format("the sound is damaged or cut short: {} of its {} frames can be read", frames, format.frames));
    }
    if (!decoder->damage().empty()) throw Error(decoder->damage());
    if (frames == 0) source.fail("the file holds no sound");
    samples.resize(frames * format.channels);
    samples.shrink_to_fit();
    return {format.rate, format.channels, std::make_shared<const std::vector<float>>(std::move(samples))};
}

MusicTrack MusicTrack::load(const AssetSource& source) {
    const std::unique_ptr<Decoder> decoder = open_decoder(source.name(), source.shared_bytes());
    const Decoder::Format format = decoder->format();
    std::array<float, 2> first{};
    if (decoder->read(std::span(first).first(format.channels)) == 0) source.fail("the file holds no sound");
    const std::uint64_t frames = format.frames == Decoder::Format::unknown ? 1 + count_frames(*decoder) : format.frames;
    if (!decoder->damage().empty()) throw Error(decoder->damage());
    decoder->check_whole();
    return {source.name(), source.shared_bytes(), static_cast<double>(frames) / format.rate};
}

} // namespace reprise
