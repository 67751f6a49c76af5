#pragma once

#include <string>
#include <string_view>

// libsndfile plays what it can of a damaged file without a word, so these look at the wrapping first.
namespace reprise {

/// The part of `file` to decode. Throws an `Error` that starts with `name` if the file lacks its end, or holds several
/// sounds. It reads only headers.
std::string_view whole_sound_in(const std::string& name, std::string_view file);

/// Throws such an `Error` if `sound`, which came from `whole_sound_in`, is Ogg and a page fails its checksum.
void check_ogg_pages(const std::string& name, std::string_view sound);

[[noreturn]] void fail_as_cut_short(const std::string& name, std::string_view file);

} // namespace reprise
