#include "text/shaper.hpp"

#include "text/unicode.hpp"

#include <algorithm>

namespace reprise::detail {

void Shaper::shape(const FontChain& fonts, const TextRun& run, std::vector<ShapedGlyph>& glyphs) {
    constexpr int no_face = -1;
    TextRun part = run;
    int number = no_face;
    const auto shape_until = [&](std::size_t end) {
        if (number == no_face) return;
        const ChainedFace chained = fonts.face(number);
        part.end = end;
        part.size = run.size * chained.scale;
        const std::size_t first = glyphs.size();
        chained.face->shape(part, fonts.language(), buffer_, glyphs);
        for (ShapedGlyph& glyph : std::span(glyphs).subspan(first)) glyph.face = static_cast<std::uint8_t>(number);
        part.begin = end;
    };

    for (std::size_t start = run.begin, end = start; start < run.end; start = end) {
        ++end;
        while (end < run.end && !run.grapheme_starts.empty() && !run.grapheme_starts[end]) ++end;
        const std::u32string_view grapheme = run.paragraph.substr(start, end - start);
        // A soft hyphen or a bidi mark must not part the word that it is in.
        if (std::ranges::all_of(grapheme, is_invisible)) continue;
        const int wanted = fonts.face_for(grapheme);
        if (wanted != number) shape_until(start);
        number = wanted;
    }
    shape_until(run.end);
}

} // namespace reprise::detail
