#include "audio/decoder.hpp"

#include "assets/internal.hpp"
#include "audio/decoders/formats.hpp"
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
    if (sound.bytes.starts_with("fLaC")) return open_flac(sound);
    for (const char* mark : {"RIFF", "RIFX", "RF64", "riff", "FORM", "caff", ".snd"}) {
        if (sound.bytes.starts_with(mark)) return open_wav(sound);
    }
    // MP3 has no mark of its own.
    return is_ogg(sound.bytes) ? open_ogg(sound) : open_mpeg(sound);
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

std::unique_ptr<AudioDecoder> open_decoder(const std::string& name, std::string_view bytes) {
    if (bytes.empty()) fail("{}: the sound file is empty", name);
    if (is_tracker_module(name)) return open_tracker_module(name, bytes);
    EncodedSound sound{.name = name, .bytes = without_leading_tags(name, bytes)};
    sound.offset = bytes.size() - sound.bytes.size();
    sound.loop_tags = loop_tags_in_id3(bytes.substr(0, sound.offset));
    return open_by_content(sound);
}

} // namespace reprise
