#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace reprise::detail {

/// A sound that needs the MP3 decoder, as Ogg Vorbis with the same rate, channels, length and loop points. Nothing for
/// any other sound, and for one that does not load. The same bytes give the same result.
std::optional<std::string> mp3_as_vorbis(const std::string& name, std::string_view bytes);

} // namespace reprise::detail
