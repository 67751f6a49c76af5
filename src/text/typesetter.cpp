#include "text/typesetter.hpp"

#include <reprise/text/language.hpp>

#include "text/unicode.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::detail {
namespace {

constexpr std::size_t usual_glyph_count = 512;

bool shapes_alike(const StyledSpan& a, const StyledSpan& b) {
    if (a.picture.image || b.picture.image) return false;
    return a.style.font == b.style.font && a.style.size == b.style.size && a.style.bold == b.style.bold &&
           a.style.italic == b.style.italic;
}

float ascent_of(const ChainedFace& face, float size) { return std::round(face.ascent * size); }
float descent_of(const ChainedFace& face, float size) {
    return std::round(face.line_height * size) - ascent_of(face, size);
}

float thickening_of(const ChainedFace& face, float size) {
    if (!face.lacks_bold) return 0;
    const float pixels = size * face.scale;
    return std::max(std::round(pixels / (face.face->is_pixel_art() ? face.face->raster_size(pixels) : 28)), 1.0f);
}

/// The room of a picture, from the pen. It is centred on the line, and scaled to suit the text: up by a whole factor,
/// which keeps pixel art even, or down to fit.
Rect picture_box(const InlinePicture& picture, const ChainedFace& face, float size) {
    // The built-in prompts are 13 pixels high for text of size 8.
    const float room = std::max(size * (face.face->is_pixel_art() ? 13.0f / 8 : 1.25f), 16.0f), own = picture.size.y;
    const float fitted = own > room ? room : own * std::max(std::floor(std::min(room, size * 13 / 8) / own), 1.0f);
    const float height = std::round(picture.height > 0 ? picture.height : fitted);
    const float top = std::floor((descent_of(face, size) - ascent_of(face, size) - height) / 2);
    return {0, top, std::round(picture.size.x * height / own), height};
}

} // namespace

float next_tab_stop(float x, float space_width) {
    constexpr int spaces_to_a_tab = 4;
    const float tab = std::max(space_width * spaces_to_a_tab, 1.0f);
    return (std::floor(x / tab) + 1) * tab;
}

TypesetterBuffers::TypesetterBuffers() {
    glyphs.reserve(usual_glyph_count);
    advances.reserve(usual_glyph_count);
    levels.reserve(usual_glyph_count);
}

Typesetter::Typesetter(const Assets& assets, const StyledText& text, const TextStyle& style, std::string_view language,
                       TypesetterBuffers& buffers, PlacedTexts& placed)
    : assets_(assets), text_(text), style_(style), language_(language), buffers_(buffers), placed_(placed),
      is_language_right_to_left_(is_right_to_left(language)),
      max_width_(style.wrap_width > 0 ? std::floor(style.wrap_width) : std::numeric_limits<float>::infinity()) {
    const SpanStyle& base = text.spans.front().style;
    const ChainedFace primary = fonts_of(base).primary();
    least_ascent_ = ascent_of(primary, base.size);
    least_descent_ = descent_of(primary, base.size);
}

FontChain Typesetter::fonts_of(const SpanStyle& style) const {
    return {assets_, style.font, {language_, style.bold, style.italic}};
}

void Typesetter::run() {
    const std::size_t length = text_.characters.size();
    for (;; begin_ = text_.after(end_)) {
        for (end_ = begin_; end_ < length && !text_.info[end_].ends_line;) ++end_;
        set_paragraph(end_ == length ? length : text_.after(end_));
        if (end_ == length) return;
    }
}

void Typesetter::set_paragraph(std::size_t next_paragraph) {
    find_levels();
    const LineRange whole{begin_, end_, next_paragraph};
    if (shape(whole) <= max_width_)
        place(whole);
    else
        wrap(next_paragraph);
}

void Typesetter::find_levels() {
    const std::u32string_view paragraph = std::u32string_view(text_.characters).substr(begin_, end_ - begin_);
    BaseDirection direction = BaseDirection::auto_left_to_right;
    if (style_.direction == TextDirection::left_to_right)
        direction = BaseDirection::left_to_right;
    else if (style_.direction == TextDirection::right_to_left ||
             (is_language_right_to_left_ && std::ranges::any_of(paragraph, is_of_right_to_left_script)))
        direction = BaseDirection::right_to_left;

    // The built-in font needs no levels, but a tag may name another.
    Font font = style_.font;
    for (std::size_t span = text_.info[begin_].span; !font && span <= text_.info[end_].span; ++span)
        font = text_.spans[span].style.font;
    is_right_to_left_ = find_bidi_levels(fonts_of({font}), paragraph, direction, buffers_.levels) % 2 == 1;
}

float Typesetter::shape(const LineRange& line) {
    buffers_.glyphs.clear();
    for (std::size_t begin = line.begin, end = begin; begin < line.end; begin = end) {
        const auto goes_on = [&] {
            const std::uint32_t span = text_.info[end].span;
            return level_at(end) == level_at(begin) &&
                   (span == text_.info[begin].span || shapes_alike(text_.spans[span], text_.span_at(begin)));
        };
        do end = text_.after(end);
        while (end < line.end && goes_on());
        shape_run(begin, end, false);
    }
    if (line.is_hyphenated) shape_run(line.end, line.end + 1, true);

    float x = 0;
    for (ShapedGlyph& glyph : buffers_.glyphs) {
        // A paragraph that wraps needs to know how wide a tab is by itself, so `place` does this again.
        x = text_.characters[glyph.cluster] == U'\t' ? next_tab_stop(x, glyph.advance) : x + glyph.advance;
    }
    return x;
}

void Typesetter::shape_run(std::size_t begin, std::size_t end, bool is_hyphen) {
    const StyledSpan& span = text_.span_at(begin);
    const FontChain fonts = fonts_of(span.style);
    const float size = span.style.size;
    std::vector<ShapedGlyph>& glyphs = buffers_.glyphs;
    if (span.picture.image) {
        const float gap = std::max(std::round(size / 16), 1.0f);
        const float advance = picture_box(span.picture, fonts.primary(), size).width + gap;
        glyphs.push_back({.cluster = static_cast<std::uint32_t>(begin), .advance = advance});
        return;
    }

    const std::size_t first = glyphs.size(), length = end_ - begin_;
    const TextRun run{std::u32string_view(text_.characters).substr(begin_, length),
                      std::span(text_.starts_grapheme).subspan(begin_, length),
                      begin - begin_,
                      end - begin_,
                      level_at(begin) % 2 == 1,
                      size};
    buffers_.shaper.shape(fonts, is_hyphen ? TextRun{.paragraph = U"-", .end = 1, .size = size} : run, glyphs);

    // A cluster starts with a grapheme, even in a font that has a glyph for each character.
    std::size_t grapheme = begin, next = text_.after(begin);
    for (ShapedGlyph& glyph : std::span(glyphs).subspan(first)) {
        while (!is_hyphen && next <= begin_ + glyph.cluster) grapheme = std::exchange(next, text_.after(next));
        glyph.cluster = static_cast<std::uint32_t>(grapheme);
        if (span.style.bold && glyph.advance > 0) glyph.advance += thickening_of(fonts.face(glyph.face), size);
    }
}

GlyphLook Typesetter::look_of(const ShapedGlyph& glyph) const {
    const auto& [style, pause, picture] = text_.span_at(glyph.cluster);
    const FontChain fonts = fonts_of(style);
    const ChainedFace face = picture.image ? fonts.primary() : fonts.face(glyph.face);
    GlyphLook look{face, style.size, thickening_of(face, style.size), style.color, style.effects};
    if (picture.image) {
        const Rect box = picture_box(picture, face, style.size);
        const Vec2 scale = box.size() / picture.size;
        look.picture = picture.image;
        look.picture_source = picture.source;
        look.picture_area = Rect::at(box.position() + picture.offset * scale, picture.source.size() * scale);
    }
    return look;
}

void Typesetter::place(const LineRange& line) {
    const std::size_t first = placed_.glyphs.size();
    float x = 0, ascent = least_ascent_, descent = least_descent_;
    bool is_mixed = false;
    for (const ShapedGlyph& glyph : buffers_.glyphs) {
        const CharacterInfo& info = text_.info[glyph.cluster];
        const std::pair<std::uint32_t, int> key{info.span, glyph.face};
        const bool is_new_look = std::exchange(last_look_, key) != key;
        if (is_new_look) placed_.looks.push_back(look_of(glyph));
        if (is_new_look || placed_.glyphs.size() == first) {
            const GlyphLook& look = placed_.looks.back();
            const Rect box = look.picture ? picture_box(text_.spans[info.span].picture, look.face, look.size) : Rect{};
            ascent = std::max({ascent, ascent_of(look.face, look.size), -box.y});
            descent = std::max({descent, descent_of(look.face, look.size), box.bottom()});
        }
        const bool is_tab = text_.characters[glyph.cluster] == U'\t';
        const float advance = is_tab ? next_tab_stop(x, glyph.advance) - x : glyph.advance;
        const BidiLevel level = level_at(glyph.cluster);
        is_mixed |= level != 0;
        placed_.glyphs.push_back({glyph.glyph, static_cast<std::uint32_t>(placed_.looks.size() - 1), x, advance,
                                  glyph.offset, info.byte, 0, info.grapheme, level % 2 == 1});
        x += advance;
    }

    const std::span glyphs = std::span(placed_.glyphs).subspan(first);
    const std::uint32_t end_byte = text_.info[line.end + line.is_hyphenated].byte;
    for (std::size_t i = glyphs.size(); i-- > 0;) {
        const PlacedGlyph* next = i + 1 < glyphs.size() ? &glyphs[i + 1] : nullptr;
        glyphs[i].end_byte = !next                                      ? end_byte
                             : next->first_byte == glyphs[i].first_byte ? next->end_byte
                                                                        : next->first_byte;
    }
    if (is_mixed) {
        buffers_.glyph_levels.clear();
        for (const ShapedGlyph& glyph : buffers_.glyphs) buffers_.glyph_levels.push_back(level_at(glyph.cluster));
        find_visual_order(buffers_.glyph_levels, buffers_.order);
        buffers_.unordered.assign(glyphs.begin(), glyphs.end());
        x = 0;
        for (std::size_t i = 0; i < glyphs.size(); ++i) {
            glyphs[i] = buffers_.unordered[buffers_.order[i]];
            glyphs[i].x = std::exchange(x, x + glyphs[i].advance);
        }
    }

    const bool is_mirrored = style_.direction == TextDirection::automatic
                                 ? is_right_to_left_ || is_language_right_to_left_
                                 : style_.direction == TextDirection::right_to_left;
    placed_.lines.push_back({.first_glyph = static_cast<std::uint32_t>(first),
                             .end_glyph = static_cast<std::uint32_t>(placed_.glyphs.size()),
                             .first_byte = text_.info[line.begin].byte,
                             .end_byte = end_byte,
                             .first_grapheme = text_.info[line.begin].grapheme,
                             .end_grapheme = text_.info[line.next].grapheme,
                             .top = top_,
                             .ascent = ascent,
                             .size = {std::ceil(x), ascent + descent},
                             .is_right_to_left = is_right_to_left_,
                             .is_mirrored = is_mirrored});
    top_ += std::round((ascent + descent) * style_.line_spacing);
}

} // namespace reprise::detail
