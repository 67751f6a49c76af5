#pragma once

#include <reprise/assets/source.hpp>

#include <cstdint>
#include <string_view>

// A player's build for the web links only the readers that its assets need. The reader of the format X is the constant
// `detail::X_reader`, and code reaches it only through the pointer `detail::linked_X`. Each module defines its pointers
// in linked_formats.cpp. `reprise formats` writes a file that takes the place of those, with null for a format that a
// pack lacks, and the linker then drops its reader and its library.
namespace reprise::detail {

enum class OptionalFormat {
    jpeg,
    webp,
    gif,
    bmp,
    tga,
    aseprite_image,
    aseprite_sheet,
    json_atlas,
    xml_atlas,
    xml,
    tiled,
    ldtk,
    font,
    bitmap_font,
    font_family,
    bidi,
    po,
    csv,
    ogg,
    vorbis,
    opus,
    flac,
    tracker,
};

/// A bit for each `OptionalFormat`.
using FormatSet = std::uint32_t;

constexpr FormatSet set_of(OptionalFormat format) { return FormatSet{1} << static_cast<int>(format); }

[[noreturn]] void fail_as_left_out(OptionalFormat format, std::string_view file);
void note_format(OptionalFormat format, const AssetSource& source);
/// The formats that loaders have met in this source and its siblings, since the last call.
FormatSet take_noted_formats(const AssetSource& source);

/// Throws an `Error` that starts with `file` if the reader is not linked.
template <class Reader>
const Reader& require_reader(const Reader* linked, OptionalFormat format, std::string_view file) {
    if (!linked) fail_as_left_out(format, file);
    return *linked;
}

/// The same, and notes the format.
template <class Reader>
const Reader& require_reader(const Reader* linked, OptionalFormat format, const AssetSource& source) {
    note_format(format, source);
    return require_reader(linked, format, std::string_view(source.name()));
}

/// The names of these formats for a person, in order, with commas.
std::string titles_of(FormatSet formats);
/// C++ that defines the pointers of all modules, for a program that reads these formats and no others.
std::string linked_formats_source(FormatSet formats);

} // namespace reprise::detail
