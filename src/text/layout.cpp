#include "text/layout.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/text/measure.hpp>
#include <reprise/text/typeface.hpp>

#include "core/internal.hpp"
#include "text/font_chain.hpp"
#include "text/line_break.hpp"

#include <algorithm>
#include <cmath>

namespace reprise {
namespace detail {
namespace {

constexpr float max_text_size = 1024;
constexpr int spaces_to_a_tab = 4;

/// Takes the first character off UTF-8 text, which must not be empty. A byte that begins no character gives U+FFFD.
char32_t take_character(std::string_view& text) {
    return utf8::take_code_point(text).value_or(utf8::replacement_character);
}

/// What to show for a character that the font lacks. Many have only one space and one hyphen.
char32_t fallback_for(char32_t character) {
    constexpr char32_t figure_space = 0x2007, punctuation_space = 0x2008, hyphen = 0x2010, no_break_hyphen = 0x2011;
    if (character == figure_space) return U'0';
    if (character == punctuation_space) return U'.';
    if (character == hyphen || character == no_break_hyphen) return U'-';
    return is_space(character) ? U' ' : character;
}

} // namespace

struct TextLayout::Cursor {
    const Face& face;
    float size;
    float x = 0;                 ///< Where the next glyph would start.
    std::optional<Glyph> last{}; ///< The last glyph.
    float last_x = 0;            ///< Where it starts.

    /// Moves past a character, and tells whether that left a glyph to draw.
    bool pass(char32_t character) {
        if (is_invisible(character)) return false;
        const Glyph own = character == U'\t' ? 0 : face.glyph_of(character);
        const Glyph glyph = own != 0 ? own : face.glyph_of(fallback_for(character));
        last_x = last ? x + std::round(face.kerning(*last, glyph) * size) : x;
        last = glyph;
        const float space = own != 0 ? 0 : width_of_space(character);
        const float advance = std::round((space > 0 ? space : face.advance(glyph)) * size);
        const float tab = std::max(advance * spaces_to_a_tab, 1.0f);
        x = character == U'\t' ? (std::floor(x / tab) + 1) * tab : last_x + advance;
        return !is_space(character);
    }
};

/// Reads one line off a text, filling it as far as it can.
class TextLayout::LineBreaker {
public:
    LineBreaker(const TextLayout& layout, std::string_view text)
        : text_(text), rest_(text), wrap_width_(layout.style_.wrap_width), cursor_{layout.face_, layout.size_} {}

    Line read() {
        while (!rest_.empty()) {
            const Line before = ending_here();
            const char32_t character = take_character(rest_);
            const BreakClass kind = break_class_of(character);
            if (kind == BreakClass::newline) {
                if (character == U'\r' && rest_.starts_with('\n')) rest_.remove_prefix(1);
                return {before.text, rest_, whole_width()};
            }
            if (is_invisible(character)) {
                pass_invisible(kind);
            } else if (kind == BreakClass::space) {
                pass_space(character, before);
            } else {
                pass_character(character, kind, before);
                const bool overflows = is_too_wide(cursor_.x) && cursor_.x > before.width;
                if (overflows && before.width > 0) return between_words_.value_or(within_word_.value_or(before));
            }
        }
        return {text_, std::nullopt, whole_width()};
    }

private:
    Line ending_here() const { return {text_.substr(0, text_.size() - rest_.size()), rest_, cursor_.x}; }
    bool is_too_wide(float width) const { return wrap_width_ > 0 && width > wrap_width_; }
    /// Spaces count at the end of a line, where a caret may follow them, unless they would overflow it.
    float whole_width() const {
        const bool hangs = previous_ == BreakClass::space && between_words_ && is_too_wide(cursor_.x);
        return hangs ? between_words_->width : cursor_.x;
    }

    void pass_invisible(BreakClass kind) {
        if (cursor_.x == 0 || previous_ == BreakClass::space) return;
        if (kind == BreakClass::glue) previous_ = kind;
        if (kind == BreakClass::zero_width_space) {
            between_words_ = ending_here();
            has_marked_phrases_ = true;
        } else if (kind == BreakClass::soft_hyphen) {
            Cursor hyphenated = cursor_;
            hyphenated.pass(U'-');
            if (!is_too_wide(hyphenated.x)) between_words_ = Line{ending_here().text, rest_, hyphenated.x, true};
        }
    }

    /// Spaces at a break vanish, and an indent is no place to break.
    void pass_space(char32_t character, const Line& before) {
        cursor_.pass(character);
        if (previous_ != BreakClass::space && before.width > 0) between_words_ = before;
        if (between_words_) between_words_->rest = rest_;
        previous_ = BreakClass::space;
    }

    void pass_character(char32_t character, BreakClass kind, const Line& before) {
        cursor_.pass(character);
        const bool starts_word = before.width == 0 || previous_ == BreakClass::space;
        const bool is_joined = previous_ == BreakClass::glue || previous_ == BreakClass::opening ||
                               kind == BreakClass::glue || kind == BreakClass::closing;
        const bool is_ideograph = is_ideographic(character);
        if (!starts_word && !is_joined) {
            const bool parts_ideographs = (is_ideograph || was_ideograph_) && !has_marked_phrases_;
            const bool follows_dash = previous_ == BreakClass::dash && kind != BreakClass::dash;
            (parts_ideographs || follows_dash ? between_words_ : within_word_) = before;
        }
        // A dash that starts a word is a minus.
        previous_ = starts_word && kind == BreakClass::dash ? BreakClass::opening : kind;
        was_ideograph_ = is_ideograph;
    }

    std::string_view text_, rest_;
    float wrap_width_;
    Cursor cursor_;
    /// The last places at which the line could end.
    std::optional<Line> between_words_, within_word_;
    BreakClass previous_ = BreakClass::ordinary;
    bool was_ideograph_ = false;
    /// Zero-width spaces say where the words of Chinese or Japanese text end, so those are kept whole.
    bool has_marked_phrases_ = false;
};

TextLayout::TextLayout(const Assets& assets, const TextStyle& style)
    : face_(*FontChain(assets, style.font, {}).primary().face), style_(style),
      size_(style.size == 0 ? face_.default_size() : style.size), line_height_(std::round(face_.line_height() * size_)),
      line_step_(std::round(line_height_ * style.line_spacing)) {
    if (!(size_ > 0 && size_ <= max_text_size))
        fail("a TextStyle's size is {}, but must be from 0 to {}", style.size, max_text_size);
}

void TextLayout::for_each_line(std::string_view text, FunctionRef<void(const Line&)> visit) const {
    for (std::optional rest = text; rest;) {
        const Line line = LineBreaker(*this, *rest).read();
        visit(line);
        rest = line.rest;
    }
}

Vec2 TextLayout::measure(std::string_view text) const {
    Vec2 size{0, line_height_ - line_step_};
    for_each_line(text, [&](const Line& line) { size = {std::max(size.x, line.width), size.y + line_step_}; });
    return size;
}

void TextLayout::place(std::string_view text, FunctionRef<void(Glyph, Vec2)> place) const {
    const float share_left = style_.align == Align::left ? 0 : style_.align == Align::center ? 0.5f : 1;
    float y = std::round(face_.ascent() * size_);
    if (style_.vertical_align != VerticalAlign::top)
        y -= std::floor(measure(text).y * (style_.vertical_align == VerticalAlign::middle ? 0.5f : 1));

    for_each_line(text, [&](const Line& line) {
        const float left = -std::floor(line.width * share_left);
        Cursor cursor{face_, size_};
        const auto add = [&](char32_t character) {
            if (cursor.pass(character)) place(*cursor.last, {left + cursor.last_x, y});
        };
        for (std::string_view rest = line.text; !rest.empty();) add(take_character(rest));
        if (line.is_hyphenated) add(U'-');
        y += line_step_;
    });
}

} // namespace detail

Vec2 measure_text(const Assets& assets, std::string_view text, const TextStyle& style, std::string_view) {
    return detail::TextLayout(assets, style).measure(text);
}

} // namespace reprise
