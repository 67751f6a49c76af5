#pragma once

#include "assets/internal.hpp"

#include <optional>
#include <string>
#include <string_view>

// What `reprise pack` makes of a sound for a target. Each conversion gives nothing for a sound that does not need it,
// and for one that does not load. The same bytes give the same result.
namespace reprise::detail {

/// A sound that needs the MP3 decoder, as Ogg Vorbis with the same rate, channels, length and loop points.
std::optional<std::string> mp3_as_vorbis(const std::string& name, std::string_view bytes);
/// A tracker module that needs the MP3 decoder or zlib, as Ogg Vorbis that is as long and loops from the same place.
std::optional<std::string> module_as_vorbis(const std::string& name, std::string_view bytes);
/// A sound that needs libsndfile, as a WAV file of PCM or floats with the same samples, rate and loop points.
std::optional<std::string> as_plain_wav(const std::string& name, std::string_view bytes);

/// The decoders that a file would need if it were played.
FormatSet formats_in_sound(const std::string& name, std::string_view bytes);

} // namespace reprise::detail
