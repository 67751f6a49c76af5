#include "text/plain_font.hpp"

#include <reprise/text/typeface.hpp>

#include "core/internal.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_FONT_FORMATS_H
#include FT_TRUETYPE_TABLES_H

namespace reprise::detail {

std::optional<std::string> unwrapped_font(const AssetSource& source) {
    const std::string_view file = source.bytes(), mark = file.substr(0, 4);
    if (mark == std::string_view("\0\1\0\0", 4) || mark == "OTTO" || mark == "true" || mark == "ttcf") return {};
    try {
        Typeface::load(source);
    } catch (const Error&) {
        return std::nullopt; // Loading it gives the same error, to someone who can report it.
    }

    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) source.fail("FreeType could not start");
    const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library, &FT_Done_FreeType);
    FT_Face face = nullptr;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(file.data());
    if (FT_New_Memory_Face(library, bytes, static_cast<FT_Long>(file.size()), 0, &face) != 0) return std::nullopt;

    // FreeType has rebuilt the plain file in memory, and this tag stands for all of it.
    constexpr FT_ULong whole_file = 0;
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(face, whole_file, 0, nullptr, &size) != 0) {
        const std::string_view outlines = FT_Get_Font_Format(face);
        if (outlines == "CFF") return std::nullopt;
        source.fail(fmt::format("it is a font of the kind {}, which a shipped game cannot read; save it as OpenType",
                                outlines));
    }
    std::string plain(size, '\0');
    if (FT_Load_Sfnt_Table(face, whole_file, 0, reinterpret_cast<FT_Byte*>(plain.data()), &size) != 0)
        source.fail("cannot convert the font; use its TrueType or OpenType file");
    if (plain == file) return std::nullopt;
    return plain;
}

} // namespace reprise::detail
