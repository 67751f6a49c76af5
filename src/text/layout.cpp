#include "text/layout.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/text/measure.hpp>
#include <reprise/text/typeface.hpp>

#include "core/fail.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <optional>

namespace reprise {
namespace detail {
namespace {

constexpr float max_text_size = 1024;
constexpr int spaces_to_a_tab = 4;

/// Takes the first letter off UTF-8 text, which must not be empty. A byte that begins no letter gives U+FFFD.
char32_t take_letter(std::string_view& text) {
    static const auto& utf8 = std::use_facet<std::codecvt<char32_t, char8_t, std::mbstate_t>>(std::locale::classic());
    const auto* first = reinterpret_cast<const char8_t*>(text.data());
    const char8_t* next = first;
    char32_t letter = U'\uFFFD';
    char32_t* written = nullptr;
    std::mbstate_t state{};
    utf8.in(state, first, first + text.size(), next, &letter, &letter + 1, written);
    text.remove_prefix(std::max<std::size_t>(next - first, 1));
    return letter;
}

/// Control codes, the soft hyphen, joiners, variation selectors and the byte-order mark.
bool is_invisible(char32_t letter) {
    return (letter < U' ' && letter != U'\t') || (letter >= 0x7f && letter < 0xa0) || letter == 0xad ||
           (letter >= 0x200b && letter <= 0x200f) || (letter >= 0xfe00 && letter <= 0xfe0f) || letter == 0xfeff;
}

bool is_blank(char32_t letter) { return letter == U' ' || letter == U'\t'; }

} // namespace

struct TextLayout::Cursor {
    const Face& face;
    float size;
    float x = 0;                 ///< Where the next glyph would start.
    std::optional<Glyph> last{}; ///< The last glyph.
    float last_x = 0;            ///< Where it starts.

    /// Moves past a letter, and tells whether that left a glyph to draw.
    bool pass(char32_t letter) {
        if (is_invisible(letter)) return false;
        const Glyph glyph = face.glyph_of(letter == U'\t' ? U' ' : letter);
        last_x = last ? x + std::round(face.kerning(*last, glyph) * size) : x;
        last = glyph;
        const float advance = std::round(face.advance(glyph) * size);
        const float tab = std::max(advance * spaces_to_a_tab, 1.0f);
        x = letter == U'\t' ? (std::floor(x / tab) + 1) * tab : last_x + advance;
        return !is_blank(letter);
    }
};

TextLayout::TextLayout(const Assets& assets, const TextStyle& style)
    : face_(style.font ? detail::face_of(assets.get(style.font)) : pixel_face()), style_(style),
      size_(style.size == 0 ? face_.default_size() : style.size), line_height_(std::round(face_.line_height() * size_)),
      line_step_(std::round(line_height_ * style.line_spacing)) {
    if (!(size_ > 0 && size_ <= max_text_size))
        fail("a TextStyle's size is {}, but must be from 0 to {}", style.size, max_text_size);
}

void TextLayout::for_each_line(std::string_view text, FunctionRef<void(std::string_view, float)> visit) const {
    /// A place where the line could end: the text from `end` is left off it, and the next one starts with `next`.
    struct Break {
        std::string_view end{}, next{};
        float width = 0;
    };
    std::string_view line = text, rest = text;
    Cursor cursor{face_, size_};
    std::optional<Break> last_break;
    bool after_blank = false;
    const auto end_line = [&](Break at) {
        visit(line.substr(0, line.size() - at.end.size()), at.width);
        line = rest = at.next;
        cursor.x = 0;
        cursor.last.reset();
        last_break.reset();
        after_blank = false;
    };

    const auto is_too_wide = [&] { return style_.wrap_width > 0 && cursor.x > style_.wrap_width; };
    // Blanks count at the end of a line, where a caret may follow them, unless they would overflow it.
    const auto whole_width = [&] { return after_blank && last_break && is_too_wide() ? last_break->width : cursor.x; };

    while (!rest.empty()) {
        const Break before{rest, rest, cursor.x};
        const char32_t letter = take_letter(rest);
        const bool is_drawn = cursor.pass(letter);
        if (letter == U'\n') {
            end_line({before.end, rest, whole_width()});
        } else if (is_blank(letter)) {
            // Blanks at a break vanish, and an indent is no place to break.
            if (!after_blank && before.width > 0) last_break = before;
            if (last_break) last_break->next = rest;
            after_blank = true;
        } else if (is_drawn && is_too_wide() && before.width > 0) {
            end_line(last_break.value_or(before));
        } else if (is_drawn) {
            if (letter == U'-' && !after_blank && before.width > 0) last_break = Break{rest, rest, cursor.x};
            after_blank = false;
        }
    }
    visit(line, whole_width());
}

Vec2 TextLayout::measure(std::string_view text) const {
    Vec2 size{0, line_height_ - line_step_};
    for_each_line(text, [&](std::string_view, float width) { size = {std::max(size.x, width), size.y + line_step_}; });
    return size;
}

void TextLayout::place(std::string_view text, FunctionRef<void(Glyph, Vec2)> place) const {
    const float share_left = style_.align == Align::left ? 0 : style_.align == Align::center ? 0.5f : 1;
    float y = std::round(face_.ascent() * size_);
    if (style_.vertical_align != VerticalAlign::top)
        y -= std::floor(measure(text).y * (style_.vertical_align == VerticalAlign::middle ? 0.5f : 1));

    for_each_line(text, [&](std::string_view line, float width) {
        const float left = -std::floor(width * share_left);
        Cursor cursor{face_, size_};
        while (!line.empty())
            if (cursor.pass(take_letter(line))) place(*cursor.last, {left + cursor.last_x, y});
        y += line_step_;
    });
}

} // namespace detail

Vec2 measure_text(const Assets& assets, std::string_view text, const TextStyle& style) {
    return detail::TextLayout(assets, style).measure(text);
}

} // namespace reprise
