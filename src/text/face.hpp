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
    /// A glyph in white.
    virtual GlyphBitmap rasterize(Glyph glyph, float size) const = 0;
};

/// The built-in font.
const Face& pixel_face();

} // namespace reprise::detail
