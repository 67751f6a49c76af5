// The part of Typesetter that chooses where lines end.
#include "text/typesetter.hpp"
#include "text/unicode.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

constexpr char32_t soft_hyphen = 0xad, zero_width_space = 0x200b, first_ideograph = 0x2e80;
/// A line that is wider by itself than it was within its paragraph is tried again, shorter, so many times.
constexpr int max_refits = 3;

/// Whether it vanishes where a line breaks.
bool hangs(char32_t character) { return is_space(character) && break_properties_of(character).line != LineClass::gl; }

} // namespace

void Typesetter::wrap(std::size_t next_paragraph) {
    buffers_.advances.assign(end_ - begin_, 0);
    for (const ShapedGlyph& glyph : buffers_.glyphs) buffers_.advances[glyph.cluster - begin_] += glyph.advance;

    for (std::size_t begin = begin_; begin < end_;) {
        LineRange line = fill_line(begin, end_);
        for (int refits = 0; shape(line) > max_width_ && refits < max_refits; ++refits) {
            if (line.end <= text_.after(begin)) break;
            line = fill_line(begin, line.end - 1);
        }
        begin = line.next;
        if (begin == end_) line.next = next_paragraph;
        place(line);
    }
}

Typesetter::LineRange Typesetter::fill_line(std::size_t begin, std::size_t stop) {
    const std::u32string& characters = text_.characters;
    // For each rank, the last place at which the line could end.
    std::array<std::optional<LineRange>, 3> ends;
    // Spaces and invisible characters hand their opportunities on to the next grapheme that shows.
    BreakRank rank = BreakRank::last_resort;
    std::size_t content_end = begin;
    float x = 0;
    bool has_marked_phrases = false, has_looked_closer = false;

    for (std::size_t at = begin, next = at; at < end_; at = next) {
        next = text_.after(at);
        const char32_t character = characters[at];
        const float advance = buffers_.advances[at - begin_];
        rank = std::max(rank, text_.info[at].break_before);
        has_marked_phrases |= character == zero_width_space && content_end > begin;
        if (hangs(character) || (advance == 0 && is_invisible(character))) {
            x = character == U'\t' ? next_tab_stop(x, advance) : x + advance;
            continue;
        }

        if (content_end > begin) {
            LineRange line{begin, content_end, at};
            if (rank == BreakRank::allowed && at == content_end + 1 && characters[content_end] == soft_hyphen) {
                line.is_hyphenated = x + shape({content_end, content_end, at, true}) <= max_width_;
                if (!line.is_hyphenated) rank = BreakRank::within_word;
            }
            // Zero-width spaces say where the words of Chinese or Japanese text end, so those are kept whole.
            if (has_marked_phrases && at == content_end && std::max(character, characters[at - 1]) >= first_ideograph)
                rank = std::min(rank, BreakRank::within_word);
            ends[static_cast<std::size_t>(rank)] = line;
        }
        x += advance;

        bool overflows = next > stop || (x > max_width_ && advance > 0);
        // Kerning with what follows, or with what came before the line, may be all that keeps a word from fitting.
        const bool ends_word =
            next == end_ || hangs(characters[next]) || text_.info[next].break_before == BreakRank::allowed;
        if (overflows && next <= stop && ends_word && !std::exchange(has_looked_closer, true)) {
            x = shape({begin, next});
            overflows = x > max_width_;
        }
        if (overflows && content_end > begin)
            return **std::find_if(ends.rbegin(), ends.rend(), [](const auto& end) { return end.has_value(); });
        content_end = next;
        rank = BreakRank::last_resort;
    }
    // Spaces count at the end of a paragraph, where a caret may follow them, unless they would overflow it.
    return {begin, x <= max_width_ && stop == end_ ? end_ : content_end, end_};
}

} // namespace reprise::detail
