#pragma once

#include "text/font_chain.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace reprise::detail {

/// The strength of each animation; zero is none.
struct TextEffects {
    float wave = 0, shake = 0, pulse = 0, rainbow = 0;
};

/// What neighbouring glyphs share.
struct GlyphLook {
    ChainedFace face{};
    float size = 0;               ///< Of the text; the face's scale is not in it.
    float thickening = 0;         ///< Pixels to widen each stroke by, for a font with no bold.
    std::optional<Color> color{}; ///< In place of the style's.
    TextEffects effects{};
    Image picture{}; ///< Drawn in place of a glyph, if there is one.
    Rect picture_source{};
    Rect picture_area{}; ///< From the pen.
};

struct PlacedGlyph {
    Glyph glyph = 0;
    std::uint32_t look = 0;
    float x = 0; ///< Of the pen, from the line's left edge.
    float advance = 0;
    Vec2 offset{};                              ///< From the pen.
    std::uint32_t first_byte = 0, end_byte = 0; ///< Of its cluster.
    int grapheme = 0;                           ///< The first of its cluster.
    bool is_right_to_left = false;
};

struct PlacedLine {
    std::uint32_t first_glyph = 0, end_glyph = 0;
    std::uint32_t first_byte = 0, end_byte = 0; ///< Without a newline, or the spaces at which it wraps.
    int first_grapheme = 0, end_grapheme = 0;   ///< With those.
    float top = 0, ascent = 0;
    Vec2 size{};
    bool is_right_to_left = false;
    bool is_mirrored = false; ///< `Align::start` is its right edge.
};

/// Any number of texts that are laid out, one after another. None is aligned yet.
struct PlacedTexts {
    std::vector<PlacedLine> lines{};
    std::vector<PlacedGlyph> glyphs{};
    std::vector<GlyphLook> looks{};
};

} // namespace reprise::detail
