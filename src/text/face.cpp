#include "text/face.hpp"

#include "text/font_format.hpp"
#include "text/unicode.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {

char32_t Face::stand_in_for(char32_t character) const {
    constexpr char32_t hyphen = 0x2010, no_break_hyphen = 0x2011;
    if (character == U'\t') return U' ';
    const bool is_hyphen = character == hyphen || character == no_break_hyphen;
    if ((!is_hyphen && !is_space(character)) || glyph_of(character) != 0) return character;
    return is_hyphen ? U'-' : U' ';
}

float Face::advance_of_missing_space(char32_t space) const {
    constexpr char32_t figure_space = 0x2007, punctuation_space = 0x2008;
    if (const float width = width_of_space(space); width > 0) return width;
    return advance(glyph_of(space == figure_space ? U'0' : space == punctuation_space ? U'.' : U' '));
}

bool Face::has(std::u32string_view characters) const {
    return std::ranges::all_of(characters, [&](char32_t character) {
        return is_invisible(character) || is_space(character) || glyph_of(stand_in_for(character)) != 0;
    });
}

void Face::shape(const TextRun& run, std::string_view, std::unique_ptr<ShapingBuffer>&,
                 std::vector<ShapedGlyph>& glyphs) const {
    const std::size_t first = glyphs.size();
    std::size_t cluster = run.begin;
    for (std::size_t at = run.begin; at < run.end; ++at) {
        if (run.grapheme_starts.empty() || run.grapheme_starts[at]) cluster = at;
        char32_t character = run.paragraph[at];
        if (is_invisible(character)) continue;
        if (run.is_right_to_left && linked_bidi && glyph_of(linked_bidi->mirrored(character)) != 0)
            character = linked_bidi->mirrored(character);

        const char32_t drawn = stand_in_for(character);
        const Glyph glyph = glyph_of(drawn);
        const bool is_missing_space = is_space(character) && (drawn != character || glyph == 0);
        const float width = is_missing_space ? advance_of_missing_space(character) : advance(glyph);
        ShapedGlyph shaped{is_missing_space ? blank_glyph : glyph, static_cast<std::uint32_t>(cluster),
                           std::round(width * run.size)};
        if (glyphs.size() > first && glyphs.back().glyph != blank_glyph && !is_missing_space) {
            ShapedGlyph& left = run.is_right_to_left ? shaped : glyphs.back();
            const ShapedGlyph& right = run.is_right_to_left ? glyphs.back() : shaped;
            left.advance += std::round(kerning(left.glyph, right.glyph) * run.size);
        }
        glyphs.push_back(shaped);
    }
}

} // namespace reprise::detail
