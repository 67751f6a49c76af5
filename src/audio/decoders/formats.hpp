#pragma once

#include "assets/internal.hpp"
#include "audio/decoder.hpp"
#include "core/internal.hpp"

#include <optional>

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

/// In the order of the bits of a WAV file's channel mask.
enum class ChannelPosition {
    left,
    right,
    center,
    low_frequency,
    back_left,
    back_right,
    left_of_center,
    right_of_center,
    back_center,
    side_left,
    side_right,
    other,
};

/// The speaker of each channel. Channels past its end count as `ChannelPosition::other`.
using ChannelLayout = std::vector<ChannelPosition>;

ChannelLayout layout_of_mask(std::uint32_t mask);
/// What a number of channels means to each format, if the file says no more. Opus has the order of Vorbis.
ChannelLayout wav_layout(int channels);
ChannelLayout flac_layout(int channels);
ChannelLayout vorbis_layout(int channels);

/// Reads one format through its library, with as many channels as the file has.
class FormatDecoder : public AudioDecoder {
public:
    explicit FormatDecoder(EncodedSound sound) : sound_(std::move(sound)) { loop_tags_ = sound_.loop_tags; }

    const std::string& name() const { return sound_.name; }
    virtual ChannelLayout layout() { return {}; }

protected:
    EncodedSound sound_;
};

/// Makes a library's output fit for the mixer: more than two channels become stereo, and samples are finite. Throws an
/// `Error` if the rate is past the limit.
std::unique_ptr<AudioDecoder> mixed_down(std::unique_ptr<FormatDecoder> source);

/// Each part holds an open decoder, so past a limit this throws an `Error` that starts with `name`.
void check_part_count(const std::string& name, std::size_t parts);

/// Plays one or more sounds in a row, at the rate and with the loop tags of the first. It is stereo if any of them is.
std::unique_ptr<AudioDecoder> concatenated(std::vector<std::unique_ptr<AudioDecoder>> parts);

/// Through libsndfile, with AIFF and the like. On the web it is `open_plain_wav`.
std::unique_ptr<AudioDecoder> open_wav(const EncodedSound& file);
/// Only PCM and floats in mono or stereo, with the loop of a sampler chunk or an ID3 chunk.
std::unique_ptr<AudioDecoder> open_plain_wav(const EncodedSound& file);
std::unique_ptr<AudioDecoder> open_mpeg(const EncodedSound& sound);

/// The sound in a file, after the tags that may lead it.
EncodedSound untagged_sound(const std::string& name, std::string_view file);
/// Whether a sound is for `open_wav`.
bool is_wav_or_alike(std::string_view bytes);
/// A module is told by its name, which `reprise pack` keeps for the Ogg file that it renders from one.
bool holds_tracker_module(const std::string& name, std::string_view bytes);
/// The frame that a module goes back to from its end.
std::uint64_t restart_of_module(const std::string& name, std::string_view bytes);

struct OggPacket;

namespace detail {

struct SoundFormat {
    std::unique_ptr<AudioDecoder> (*open)(const EncodedSound& sound);
};

struct OggFormat {
    /// It also finds pages after padding.
    bool (*matches)(std::string_view bytes);
    std::unique_ptr<AudioDecoder> (*open)(const EncodedSound& sound);
};

struct OggCodecFormat {
    std::unique_ptr<AudioDecoder> (*open)(const EncodedSound& sound, std::span<const OggPacket> packets);
};

extern const SoundFormat flac_reader, tracker_reader;
extern const OggFormat ogg_reader;
extern const OggCodecFormat vorbis_reader, opus_reader;
// See assets/optional_formats.hpp.
extern const SoundFormat* const linked_flac;
extern const SoundFormat* const linked_tracker;
extern const OggFormat* const linked_ogg;
extern const OggCodecFormat* const linked_vorbis;
extern const OggCodecFormat* const linked_opus;

/// The container, and the codec of each stream.
FormatSet formats_in_ogg(const EncodedSound& sound);

} // namespace detail

/// libsndfile stops at padding between chunks and at a chunk whose name is not ASCII, needs the format before the
/// samples, and knows some codings only in another form. Returns a copy of the file that it can read, or nothing if
/// none is needed or the chunks cannot be followed.
std::optional<std::string> with_regular_chunks(std::string_view wav);

// libopenmpt fills in what a module lacks without a word. These tell how many bytes its headers call for, at least.

/// For a MOD of 31 samples, whose header states neither of these numbers plainly.
std::uint64_t stated_mod_size(std::string_view file, int patterns, int channels);
/// For XM, S3M, IT and MPTM; 0 for anything else.
std::uint64_t stated_module_size(std::string_view file);

/// The size that the ID3v2 tag at the start of `bytes` states, with its header; 0 if there is none.
std::size_t id3_tag_size(std::string_view bytes);
/// Reads the TXXX frames of ID3v2 tags.
LoopTags loop_tags_in_id3(std::string_view tags);

[[noreturn]] void fail_as_cut_short(const std::string& name, std::size_t size);

} // namespace reprise
