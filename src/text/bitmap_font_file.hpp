#pragma once

#include <reprise/assets/source.hpp>
#include <reprise/core/math.hpp>

#include <string>
#include <vector>

namespace reprise::detail {

/// What one of AngelCode's BMFont files says, in any of its three forms. Lengths are in pixels. Each `line` is for
/// messages, and is zero in a binary file.
struct BitmapFontFile {
    struct Page {
        int id = 0;
        std::string file{};
        int line = 0;
    };
    struct Character {
        int id = 0; ///< A code point, or -1 for the glyph of missing ones.
        Vec2i corner{}, size{};
        Vec2 offset{}; ///< From the pen, at the top of the line.
        float advance = 0;
        int page = 0;
        int channels = 0; ///< Bits for blue, green, red and alpha, from the lowest.
        int line = 0;
    };
    struct Kerning {
        int first = 0, second = 0;
        float amount = 0;
    };

    float size = 0, line_height = 0, base = 0;
    /// Its ids are of a code page other than Windows-1252.
    bool has_other_charset = false;
    /// Each channel holds other characters.
    bool is_packed = false;
    /// One value holds both: the lower half is the outline's coverage, and the upper half the glyph's.
    bool encodes_outline = false;
    std::vector<Page> pages{};
    std::vector<Character> characters{};
    std::vector<Kerning> kernings{};
};

/// Throws an `Error` if it is no such file.
BitmapFontFile parse_bitmap_font(const AssetSource& source);

} // namespace reprise::detail
