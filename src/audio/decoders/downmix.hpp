#pragma once

#include "audio/decoder.hpp"

#include <vector>

namespace reprise {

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

/// Makes a library's output fit for the mixer: more than two channels become stereo, and samples are finite. Throws an
/// `Error` that starts with `name` if the rate is past the limit.
std::unique_ptr<AudioDecoder> mixed_down(const std::string& name, std::unique_ptr<AudioDecoder> source,
                                         const ChannelLayout& layout);

} // namespace reprise
