#pragma once

#include <reprise/assets/source.hpp>

#include "text/bidi.hpp"
#include "text/face.hpp"

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace reprise::detail {

/// An entry of a `.fonts` file.
struct FamilyMember {
    /// Regular, bold, italic and both; each may be missing. With none, it is the built-in font.
    std::array<Font, 4> files{};
    int index = 0;
    float scale = 1;
    std::vector<std::string> languages{};
};

struct FontFamily {
    /// Zero for those of the faces.
    float size = 0, line_height = 0;
    std::vector<FamilyMember> members{};
};

/// The content of a `Typeface`: one face, a collection's, or else a family.
struct FontFile {
    std::vector<std::unique_ptr<const Face>> faces{};
    FontFamily family{};
};

struct FontFormat {
    FontFile (*read)(const AssetSource& source);
};

/// All that a game needs of FriBidi and of Unicode's tables for it.
struct BidiFormat {
    /// `levels` has a zero for each character.
    BidiLevel (*find_levels)(std::u32string_view paragraph, BaseDirection direction, std::span<BidiLevel> levels);
    /// `order` counts from zero.
    void (*reorder)(std::span<const BidiLevel> levels, std::span<int> order);
    char32_t (*mirrored)(char32_t character);
};

// See assets/optional_formats.hpp. `font_reader` is all that a game needs of FreeType and HarfBuzz.
extern const FontFormat font_reader, bitmap_font_reader, font_family_reader;
extern const FontFormat* const linked_font;
extern const FontFormat* const linked_bitmap_font;
extern const FontFormat* const linked_font_family;
extern const BidiFormat bidi_reader;
extern const BidiFormat* const linked_bidi;

} // namespace reprise::detail
