#pragma once

#include "text/font_chain.hpp"

#include <memory>
#include <vector>

namespace reprise::detail {

/// Turns characters into glyphs. It keeps its buffers, so it allocates only for a longer run than any before, or for
/// a font's first use with a script. It caches no result. For one thread at a time.
class Shaper {
public:
    /// Splits a run by script and by face, grapheme by grapheme, shapes each part, and appends the glyphs in logical
    /// order: to draw a right-to-left run, take them from the last to the first, and move the pen rightwards.
    ///
    /// A space or a tab gives a glyph with no pixels; tab stops are the caller's. A control or an invisible character,
    /// such as a soft hyphen, gives none.
    void shape(const FontChain& fonts, const TextRun& run, std::vector<ShapedGlyph>& glyphs);

private:
    std::unique_ptr<ShapingBuffer> buffer_;
};

} // namespace reprise::detail
