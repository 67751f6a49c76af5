#pragma once

#include "text/internal.hpp"

#include <compare>
#include <cstdint>

namespace reprise::detail {

/// Glyphs are placed, and outlines sized, to this fraction of a pixel.
inline constexpr int subpixel_steps = 4;

/// One way to rasterize a glyph. Lengths are in the pixels of its bitmap.
struct GlyphVariant {
    std::uint16_t size = 0;
    std::uint16_t outline = 0;   ///< In subpixel steps.
    std::uint8_t shift = 0;      ///< Rightwards, in subpixel steps.
    std::uint8_t thickening = 0; ///< For a font with no bold.
    bool is_slanted = false;     ///< For a font with no italic.
    bool has_round_outline = false;
    bool is_padded = false; ///< With a clear pixel all round, so that its edges stay smooth when it is filtered.

    friend auto operator<=>(const GlyphVariant&, const GlyphVariant&) = default;
};

GlyphBitmap rasterize(const Face& face, Glyph glyph, GlyphVariant variant);

} // namespace reprise::detail
