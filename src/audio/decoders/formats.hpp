#pragma once

#include "audio/decoder.hpp"

// One library reads each format, in a file of its own. Each `open_` function throws an `Error` that starts with the
// sound's name, and returns mono or stereo at a rate that the mixer can take.
namespace reprise {

/// A sound file, or the part of one that a decoder is to read.
struct EncodedSound {
    std::string name{};
    std::string_view bytes{};
    /// Where `bytes` begin in the file, for messages.
    std::size_t offset = 0;
    /// Those found outside of `bytes`.
    LoopTags loop_tags{};
    /// Holds `bytes`, if they are a copy.
    std::shared_ptr<const std::string> copy{};
};

std::unique_ptr<AudioDecoder> open_wav(const EncodedSound& file);
std::unique_ptr<AudioDecoder> open_flac(const EncodedSound& sound);
std::unique_ptr<AudioDecoder> open_mpeg(const EncodedSound& sound);
std::unique_ptr<AudioDecoder> open_tracker_module(const std::string& name, std::string_view bytes);

bool is_ogg(std::string_view bytes);
std::unique_ptr<AudioDecoder> open_ogg(const EncodedSound& sound);

/// Reads the TXXX frames of ID3v2 tags.
LoopTags loop_tags_in_id3(std::string_view tags);

[[noreturn]] void fail_as_cut_short(const std::string& name, std::size_t size);

} // namespace reprise
