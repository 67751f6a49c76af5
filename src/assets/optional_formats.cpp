#include "assets/optional_formats.hpp"

#include "assets/load.hpp"
#include "core/internal.hpp"

#include <utility>

namespace reprise::detail {
namespace {

struct FormatNames {
    const char* symbol;
    const char* reader_type;
    const char* title;
};

/// In the order of `OptionalFormat`.
constexpr FormatNames format_names[] = {
    {"jpeg", "ImageFormat", "JPEG"},
    {"webp", "ImageFormat", "WebP"},
    {"gif", "ImageFormat", "GIF"},
    {"bmp", "ImageFormat", "BMP"},
    {"tga", "ImageFormat", "TGA"},
    {"aseprite_image", "ImageFormat", "Aseprite images"},
    {"aseprite_sheet", "SheetFormat", "Aseprite sheets"},
    {"json_atlas", "AtlasFormat", "JSON atlases"},
    {"xml_atlas", "AtlasFormat", "XML atlases"},
    {"xml", "XmlFormat", "XML"},
    {"tiled", "LevelFormat", "Tiled"},
    {"ldtk", "LevelFormat", "LDtk"},
    {"font", "FontFormat", "TrueType and OpenType"},
    {"bitmap_font", "FontFormat", "BMFont"},
    {"font_family", "FontFormat", "font families"},
    {"bidi", "BidiFormat", "right-to-left text"},
    {"po", "CatalogFormat", "gettext catalogs"},
    {"csv", "CatalogFormat", "CSV catalogs"},
    {"ogg", "OggFormat", "Ogg"},
    {"vorbis", "OggCodecFormat", "Vorbis"},
    {"opus", "OggCodecFormat", "Opus"},
    {"flac", "SoundFormat", "FLAC"},
    {"tracker", "SoundFormat", "tracker modules"},
};
static_assert(std::size(format_names) == static_cast<std::size_t>(OptionalFormat::tracker) + 1);

} // namespace

void fail_as_left_out(OptionalFormat format, std::string_view file) {
    fail("{}: this build of the game leaves out the reader of {}, which none of its assets needs; to keep every "
         "reader, give reprise_add_game the option ALL_FORMATS",
         file, format_names[static_cast<int>(format)].title);
}

void note_format(OptionalFormat format, const AssetSource& source) {
    AssetLoad::behind(source).formats |= set_of(format);
}

FormatSet take_noted_formats(const AssetSource& source) { return std::exchange(AssetLoad::behind(source).formats, 0); }

std::string titles_of(FormatSet formats) {
    std::string titles;
    for (const FormatNames& names : format_names) {
        if ((formats & 1) != 0) titles.append(titles.empty() ? "" : ", ").append(names.title);
        formats >>= 1;
    }
    return titles;
}

std::string linked_formats_source(FormatSet formats) {
    std::string text = "// Written by `reprise formats`.\nnamespace reprise::detail {\n";
    for (const FormatNames& names : format_names) {
        const std::string reader = (formats & 1) != 0 ? fmt::format("&{}_reader", names.symbol) : "nullptr";
        text += fmt::format("\nstruct {0};\nextern const {0} {1}_reader;\nextern const {0}* const linked_{1} = {2};\n",
                            names.reader_type, names.symbol, reader);
        formats >>= 1;
    }
    return text + "\n} // namespace reprise::detail\n";
}

} // namespace reprise::detail
