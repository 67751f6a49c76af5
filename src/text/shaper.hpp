#pragma once

#include "text/font_chain.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace reprise::detail {

/// A stretch of a paragraph with one style and one bidi level.
struct TextRun {
    std::u32string_view paragraph{};
    /// For each character of the paragraph, whether a grapheme starts there. If empty, one starts at each.
    std::span<const std::uint8_t> grapheme_starts{};
    std::size_t begin = 0, end = 0; ///< What lies outside is context: Arabic letters join across a change of colour.
    bool is_right_to_left = false;
    float size = 0; ///< Pixels per em.
};

/// Turns characters into glyphs. It keeps its buffers, so it allocates only for a longer run than any before, or for
/// a font's first use with a script. It caches no result. For one thread at a time.
class Shaper {
public:
    /// Splits a run by script and by face, grapheme by grapheme, shapes each part, and appends the glyphs in logical
    /// order: to draw a right-to-left run, take them from the last to the first, and move the pen rightwards.
    ///
    /// A space or a tab gives a blank glyph; tab stops are the caller's. A control or an invisible character, such as
    /// a soft hyphen, gives none.
    void shape(const FontChain& fonts, const TextRun& run, std::vector<ShapedGlyph>& glyphs);

private:
    std::unique_ptr<ShapingBuffer> buffer_;
};

} // namespace reprise::detail
