#pragma once

#include <reprise/core/asset.hpp>

#include "text/face.hpp"

#include <cstdint>
#include <string_view>

namespace reprise {
class Assets;
}

namespace reprise::detail {

struct FontFamily;

/// One face of a chain. `font`, `index` and a glyph's number identify a picture in the atlas.
struct ChainedFace {
    const Face* face = nullptr;
    Font font{};   ///< The file with the face; empty for the built-in one.
    int index = 0; ///< Within a collection.
    /// Glyphs are drawn at the text's size times this. What `Shaper` gives, and the two lengths below, include it.
    float scale = 1;
    /// In ems. A line takes the most ascent and the most descent of the primary face and those that it uses.
    float ascent = 0, line_height = 0;
    /// The style was asked for, and the family has no file for it.
    bool lacks_bold = false, lacks_italic = false;
};

/// The faces that a `Font` stands for, in the order in which they are tried. Making one is cheap, and allocates only to
/// load a file. It and its faces are valid until assets are next reloaded or unloaded.
class FontChain {
public:
    struct Options {
        std::string_view language{}; ///< A BCP 47 tag, which must outlive the chain.
        bool bold = false, italic = false;
    };

    /// An empty `font` is the asset `default.fonts`, or else the built-in font. Throws an `Error` if it does not load.
    FontChain(const Assets& assets, Font font, Options options);

    std::string_view language() const { return options_.language; }
    /// The size of text that does not name one.
    float default_size() const;
    /// Whether it is the built-in font alone.
    bool is_built_in() const { return !font_; }

    /// The face of a `ShapedGlyph`. A fallback's file is loaded when it is first asked for.
    ChainedFace face(int number) const;
    /// The first face, which gives an empty line its height.
    ChainedFace primary() const { return face(primary_); }
    /// The number of the first face that has all of a grapheme, or else of the first that has its first character, or
    /// else of the primary.
    int face_for(std::u32string_view grapheme) const;
    /// Whether a character is drawn as something other than the missing-glyph box. True of spaces and controls.
    bool has(char32_t character) const;

private:
    int find_face(std::u32string_view characters) const;

    const Assets* assets_;
    Font font_;
    Options options_;
    const FontFamily* family_ = nullptr;
    int primary_ = 0;
};

} // namespace reprise::detail
