// The part of TextLayout that a text field needs.
#include <reprise/text/graphemes.hpp>

#include "text/layout.hpp"
#include "text/layout_cache.hpp"
#include "text/unicode.hpp"

#include <cmath>
#include <limits>

namespace reprise::detail {

void TextLayout::for_each_cell(const PlacedLine& line, FunctionRef<void(const Cell&)> visit) const {
    const float line_left = area_of(line).x;
    for (std::size_t number = line.first_glyph; number < line.end_glyph;) {
        const std::vector<PlacedGlyph>& glyphs = cache_.placed.glyphs;
        const PlacedGlyph first = glyphs[number];
        float width = 0;
        for (; number < line.end_glyph && glyphs[number].first_byte == first.first_byte; ++number)
            width += glyphs[number].advance;

        // An invisible grapheme has no room of its own, and goes with the one before it.
        const auto cell_end = [&](std::size_t begin) {
            const auto text = std::string_view(cache_.keys).substr(first_byte_, first.end_byte);
            for (std::size_t end = next_grapheme(text, begin);; end = next_grapheme(text, end)) {
                std::string_view rest = text.substr(end);
                if (rest.empty() || !is_invisible(utf8::take_code_point(rest).value_or(U'?'))) return end;
            }
        };
        int count = 0;
        for (std::size_t at = first.first_byte; at < first.end_byte; at = cell_end(at)) ++count;
        const auto edge = [&](int place) { return line_left + first.x + width * place / count; };
        std::size_t begin = first.first_byte;
        for (int index = 0; index < count; ++index) {
            const int place = first.is_right_to_left ? count - 1 - index : index;
            const std::size_t end = cell_end(begin);
            visit({std::exchange(begin, end), end, edge(place), edge(place + 1), first.is_right_to_left});
        }
    }
}

float TextLayout::caret_in(const PlacedLine& line, std::size_t offset) const {
    const Rect area = area_of(line);
    float x = line.is_right_to_left ? area.right() : area.x;
    std::optional<std::size_t> nearest;
    for_each_cell(line, [&](const Cell& cell) {
        if (cell.begin > offset || cell.begin < nearest) return;
        nearest = cell.begin;
        x = (offset >= cell.end) == cell.is_right_to_left ? cell.left : cell.right;
    });
    return x;
}

Rect TextLayout::caret(std::size_t offset) const {
    if (first_line_ == end_line_) return {};
    std::size_t index = first_line_;
    while (index + 1 < end_line_ && cache_.placed.lines[index + 1].first_byte <= offset) ++index;
    const PlacedLine line = cache_.placed.lines[index];
    return {caret_in(line, offset), area_of(line).y, 0, line.size.y};
}

std::size_t TextLayout::offset_at(Vec2 point) const {
    if (first_line_ == end_line_) return 0;
    std::size_t index = first_line_;
    while (index + 1 < end_line_ && area_of(cache_.placed.lines[index + 1]).y <= point.y) ++index;
    const PlacedLine line = cache_.placed.lines[index];

    std::size_t offset = line.end_byte;
    float distance = std::abs(caret_in(line, offset) - point.x);
    for_each_cell(line, [&](const Cell& cell) {
        const float own = std::abs((cell.is_right_to_left ? cell.right : cell.left) - point.x);
        if (own > distance || (own == distance && cell.begin < offset)) return;
        distance = own;
        offset = cell.begin;
    });
    return offset;
}

void TextLayout::for_each_selected(std::size_t begin, std::size_t end, FunctionRef<void(Rect)> visit) const {
    for (std::size_t index = first_line_; index < end_line_; ++index) {
        const PlacedLine line = cache_.placed.lines[index];
        const Rect area = area_of(line);
        std::optional<std::pair<float, float>> edges;
        const auto flush = [&] {
            if (edges) visit({edges->first, area.y, edges->second - edges->first, area.height});
        };
        for_each_cell(line, [&](const Cell& cell) {
            if (cell.begin < begin || cell.begin >= end) return;
            // The cells of a right-to-left ligature come from the right.
            if (edges && cell.left <= edges->second && cell.right >= edges->first) {
                edges = {std::min(edges->first, cell.left), std::max(edges->second, cell.right)};
            } else {
                flush();
                edges = {cell.left, cell.right};
            }
        });
        flush();
    }
}

} // namespace reprise::detail
