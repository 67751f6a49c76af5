#include "text/layout.hpp"

#include "text/layout_cache.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {

TextLayout::TextLayout(const Assets& assets, std::string_view text, const TextStyle& style, std::string_view language)
    : cache_(LayoutCache::of(assets)), style_(style) {
    lay_out(assets, text, false, language);
}

TextLayout::TextLayout(const Assets& assets, const RichText& text, const TextStyle& style, std::string_view language)
    : cache_(LayoutCache::of(assets)), style_(style) {
    lay_out(assets, cache_.markup_of(assets, text, language), true, language);
}

TextLayout::~TextLayout() { --cache_.readers; }

void TextLayout::lay_out(const Assets& assets, std::string_view text, bool is_markup, std::string_view language) {
    const LayoutCache::Entry entry = cache_.find(assets, text, is_markup, style_, language);
    ++cache_.readers;
    first_byte_ = entry.first_text_byte;
    first_line_ = std::min(entry.first_line + std::max(style_.first_line, 0), entry.end_line);
    end_line_ = style_.max_lines > 0 ? std::min(first_line_ + style_.max_lines, entry.end_line) : entry.end_line;
    if (first_line_ == end_line_) return;

    const std::vector<PlacedLine>& lines = cache_.placed.lines;
    for (std::size_t index = first_line_; index < end_line_; ++index) size_.x = std::max(size_.x, lines[index].size.x);
    const PlacedLine &first = lines[first_line_], &last = lines[end_line_ - 1];
    size_.y = last.top - first.top + last.size.y;
    shift_y_ = -first.top - std::floor(size_.y * static_cast<int>(style_.vertical_align) / 2);
}

Rect TextLayout::area_of(const PlacedLine& line) const {
    const float width = line.size.x, box = style_.wrap_width > 0 ? std::floor(style_.wrap_width) : size_.x;
    float left = 0;
    switch (style_.align) {
    case Align::left: break;
    case Align::center: left = -std::floor(width / 2); break;
    case Align::right: left = -width; break;
    case Align::start: left = line.is_mirrored ? box - width : 0; break;
    case Align::end: left = line.is_mirrored ? -box : -width; break;
    }
    return Rect::at({left, line.top + shift_y_}, line.size);
}

Rect TextLayout::bounds() const {
    if (first_line_ == end_line_) return {};
    Vec2 corner = area_of(cache_.placed.lines[first_line_]).position();
    float right = corner.x;
    for (std::size_t index = first_line_; index < end_line_; ++index) {
        const Rect area = area_of(cache_.placed.lines[index]);
        corner.x = std::min(corner.x, area.x);
        right = std::max(right, area.right());
    }
    return Rect::at(corner, {right - corner.x, size_.y});
}

bool TextLayout::is_right_to_left() const {
    return first_line_ < end_line_ && cache_.placed.lines[first_line_].is_right_to_left;
}

void TextLayout::for_each_line(FunctionRef<void(const TextLine&)> visit) const {
    for (std::size_t index = first_line_; index < end_line_; ++index) {
        const PlacedLine& line = cache_.placed.lines[index];
        visit({line.first_grapheme, line.end_grapheme, line.top, line.size});
    }
}

void TextLayout::for_each_glyph(FunctionRef<void(const PlacedGlyph&, const GlyphLook&, Vec2)> visit) const {
    const PlacedTexts& placed = cache_.placed;
    for (std::size_t index = first_line_; index < end_line_; ++index) {
        const PlacedLine line = placed.lines[index];
        const Vec2 start = area_of(line).position() + Vec2{0, line.ascent};
        for (std::size_t number = line.first_glyph; number < line.end_glyph; ++number) {
            const PlacedGlyph& glyph = placed.glyphs[number];
            if (style_.visible_graphemes < 0 || glyph.grapheme < style_.visible_graphemes)
                visit(glyph, placed.looks[glyph.look], start + Vec2{glyph.x, 0} + glyph.offset);
        }
    }
}

} // namespace reprise::detail
