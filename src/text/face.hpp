#pragma once

#include <reprise/assets/pixels.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// A glyph's number within its face. Zero is the box shown for a missing one.
using Glyph = std::uint32_t;
/// Stands for a space that the face lacks. It has no pixels.
inline constexpr Glyph blank_glyph = 0xff'ffff;

struct GlyphBitmap {
    Pixels pixels{};
    Vec2 offset{}; ///< Of its top left corner, from the pen on the baseline.
};

/// A stretch of a paragraph with one style and one bidi level.
struct TextRun {
    std::u32string_view paragraph{};
    /// For each character of the paragraph, whether a grapheme starts there. If empty, one starts at each.
    std::span<const std::uint8_t> grapheme_starts{};
    std::size_t begin = 0, end = 0; ///< What lies outside is context: Arabic letters join across a change of colour.
    bool is_right_to_left = false;
    float size = 0; ///< Pixels per em.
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
    /// For the plain `shape`: what to add to the advance of `left` when `right` follows it.
    virtual float kerning(Glyph /*left*/, Glyph /*right*/) const { return 0; }

    /// Whether these characters can be shaped without the missing-glyph box.
    virtual bool has(std::u32string_view characters) const;
    /// Appends a run's glyphs, as `Shaper::shape` describes. The plain one gives each character a glyph, and kerns.
    virtual void shape(const TextRun& run, std::string_view language, std::unique_ptr<ShapingBuffer>& buffer,
                       std::vector<ShapedGlyph>& glyphs) const;

    /// The size at which to `rasterize` glyphs that will be `size` pixels to the em on the display.
    virtual float raster_size(float size) const = 0;
    /// Whether glyphs are pixel art, to be stretched with hard edges from their one `raster_size`.
    virtual bool is_pixel_art() const { return false; }
    /// A glyph in white, or in a bitmap font's own colours, which the text's colour multiplies. An outline is
    /// first moved right by `shift`, a fraction of a pixel.
    virtual GlyphBitmap rasterize(Glyph glyph, float size, float shift = 0) const = 0;

protected:
    /// The character itself, or what is drawn for it: many fonts have only one space and one hyphen.
    char32_t stand_in_for(char32_t character) const;
    /// The advance of a space that has no glyph of its own.
    float advance_of_missing_space(char32_t space) const;
};

/// The built-in font.
const Face& pixel_face();

} // namespace reprise::detail
