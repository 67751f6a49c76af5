#include "audio/decoder.hpp"

#include "assets/internal.hpp"
#include "audio/decoders/formats.hpp"
#include "audio/transcode.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <vector>

namespace reprise {
namespace {

/// Taggers put ID3 tags and their padding before a file of any format.
std::string_view without_leading_tags(const std::string& name, std::string_view file) {
    std::string_view rest = file;
    while (true) {
        rest.remove_prefix(std::min(rest.find_first_not_of('\0'), rest.size()));
        const std::size_t size = id3_tag_size(rest);
        if (size == 0) return rest;
        if (size > rest.size()) fail_as_cut_short(name, file.size());
        rest.remove_prefix(size);
    }
}

std::unique_ptr<AudioDecoder> open_by_content(const EncodedSound& sound) {
    using namespace detail;
    if (sound.bytes.starts_with("fLaC"))
        return require_reader(linked_flac, OptionalFormat::flac, sound.name).open(sound);
    if (is_wav_or_alike(sound.bytes)) return open_wav(sound);
    if (linked_ogg ? linked_ogg->matches(sound.bytes) : sound.bytes.starts_with("OggS"))
        return require_reader(linked_ogg, OptionalFormat::ogg, sound.name).open(sound);
    // MP3 has no mark of its own.
    return open_mpeg(sound);
}

} // namespace

std::uint64_t AudioDecoder::skip(std::uint64_t frames) {
    constexpr std::uint64_t frames_at_once = 4096;
    std::vector<float> dropped(frames_at_once * format_.channels);
    std::uint64_t skipped = 0;
    while (skipped < frames) {
        const std::size_t wanted = std::min(frames - skipped, frames_at_once);
        const std::size_t got = read(std::span(dropped).first(wanted * format_.channels));
        if (got == 0) break;
        skipped += got;
    }
    return skipped;
}

std::uint64_t AudioDecoder::measure() {
    if (format_.frames == Format::unknown) {
        seek(0);
        format_.frames = skip(Format::unknown);
    }
    seek(0);
    return format_.frames;
}

void fail_as_cut_short(const std::string& name, std::size_t size) {
    fail("{}: the sound is cut short after {} bytes", name, size);
}

EncodedSound untagged_sound(const std::string& name, std::string_view file) {
    EncodedSound sound{.name = name, .bytes = without_leading_tags(name, file)};
    sound.offset = file.size() - sound.bytes.size();
    sound.loop_tags = loop_tags_in_id3(file.substr(0, sound.offset));
    return sound;
}

bool is_wav_or_alike(std::string_view bytes) {
    constexpr std::string_view marks[] = {"RIFF", "RIFX", "RF64", "riff", "FORM", "caff", ".snd"};
    return std::ranges::count(marks, bytes.substr(0, 4)) > 0;
}

bool holds_tracker_module(const std::string& name, std::string_view bytes) {
    constexpr std::string_view first_ogg_page{"OggS\0\2", 6};
    return is_tracker_module(name) && !bytes.starts_with(first_ogg_page);
}

std::unique_ptr<AudioDecoder> open_decoder(const std::string& name, std::string_view bytes) {
    if (bytes.empty()) fail("{}: the sound file is empty", name);
    if (holds_tracker_module(name, bytes))
        return require_reader(detail::linked_tracker, detail::OptionalFormat::tracker, name).open({name, bytes});
    return open_by_content(untagged_sound(name, bytes));
}

detail::FormatSet detail::formats_in_sound(const std::string& name, std::string_view bytes) try {
    if (holds_tracker_module(name, bytes)) return set_of(OptionalFormat::tracker);
    const EncodedSound sound = untagged_sound(name, bytes);
    if (sound.bytes.starts_with("fLaC")) return set_of(OptionalFormat::flac);
    return !is_wav_or_alike(sound.bytes) && ogg_reader.matches(sound.bytes) ? formats_in_ogg(sound) : 0;
} catch (const Error&) {
    return 0; // It fails before it needs a decoder.
}

} // namespace reprise
