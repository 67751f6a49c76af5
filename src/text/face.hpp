#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>

namespace reprise::detail {

/// A glyph's number within its face. Zero is the box shown for a missing one.
using Glyph = std::uint32_t;

struct GlyphBitmap {
    Pixels pixels{};
    Vec2 offset{}; ///< Of its top left corner, from the pen on the baseline.
};

/// In pixels, with y down. Lengths are multiples of 1/64, so their sums are exact. Advances are whole, except in
/// scripts whose letters touch, such as Arabic.
struct ShapedGlyph {
    Glyph glyph = 0;
    /// The index in the paragraph of the first character of its cluster. Glyphs with one cluster stay together; a
    /// ligature's cluster spans several graphemes.
    std::uint32_t cluster = 0;
    float advance = 0;
    Vec2 offset{};         ///< From the pen.
    std::uint8_t face = 0; ///< For `FontChain::face`.
    /// If a line starts with this cluster, the text on both sides must be shaped again: it was kerned or joined.
    bool is_unsafe_to_break = false;
};

/// What a kind of face keeps from one run to the next.
struct ShapingBuffer {
    virtual ~ShapingBuffer() = default;
};

/// The shapes and measures of a font. Lengths are in ems, and asking for one never allocates.
class Face {
public:
    virtual ~Face() = default;

    /// The size of text that does not name one.
    virtual float default_size() const = 0;
    /// From the top of a line to its baseline.
    virtual float ascent() const = 0;
    virtual float line_height() const = 0;

    virtual Glyph glyph_of(char32_t character) const = 0;
    virtual float advance(Glyph glyph) const = 0;
    /// What to add to the advance of `left` when `right` follows it.
    virtual float kerning(Glyph left, Glyph right) const = 0;

    /// The size at which to `rasterize` glyphs that will be `size` pixels to the em on the display.
    virtual float raster_size(float size) const = 0;
    /// Whether glyphs are pixel art, to be stretched with hard edges from their one `raster_size`.
    virtual bool is_pixel_art() const { return false; }
    /// A glyph in white, or in a bitmap font's own colours, which the text's colour multiplies.
    virtual GlyphBitmap rasterize(Glyph glyph, float size) const = 0;
};

/// The built-in font.
const Face& pixel_face();

} // namespace reprise::detail
