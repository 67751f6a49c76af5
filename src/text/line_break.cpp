#include "text/line_break.hpp"

#include <algorithm>
#include <initializer_list>

namespace reprise::detail {
namespace {

struct CodeRange {
    char32_t first = 0;
    char32_t last = first;
};

bool is_within(char32_t character, std::initializer_list<CodeRange> ranges) {
    return std::ranges::any_of(ranges,
                               [&](CodeRange range) { return character >= range.first && character <= range.last; });
}

bool is_among(char32_t character, std::u32string_view characters) {
    return characters.find(character) != characters.npos;
}

/// Accents, the vowel signs and tone marks of Thai, and the voicing marks of kana.
bool is_combining(char32_t character) {
    return is_within(character, {{0x300, 0x36f}, {0xe30, 0xe3a}, {0xe47, 0xe4e}, {0x3099, 0x309c}, {0xff9e, 0xff9f}});
}

bool is_small_kana(char32_t character) {
    return is_among(character, U"ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ") ||
           is_within(character, {{0x31f0, 0x31ff}, {0xff67, 0xff70}});
}

BreakClass class_of_ascii(char32_t character) {
    if (character >= U'\n' && character <= U'\r') return BreakClass::newline;
    if (character == U' ' || character == U'\t') return BreakClass::space;
    if (character == U'-') return BreakClass::dash;
    if (is_among(character, U"([{$")) return BreakClass::opening;
    if (is_among(character, U")]},.:;!?%")) return BreakClass::closing;
    return BreakClass::ordinary;
}

} // namespace

BreakClass break_class_of(char32_t character) {
    if (character < 0x80) return class_of_ascii(character);
    if (is_among(character, U"\x85\u2028\u2029")) return BreakClass::newline;
    if (is_among(character, U"\u00a0\u2007\u202f\u2011\u200d\u2060\ufeff")) return BreakClass::glue;
    if (is_space(character)) return BreakClass::space;
    if (character == 0x200b) return BreakClass::zero_width_space;
    if (character == 0xad) return BreakClass::soft_hyphen;
    if (is_among(character, U"\u2010\u2012\u2013\u2014")) return BreakClass::dash;
    if (is_among(character, U"¡¿£¥‘“„〈《「『【〔〖〘〚〝（［｛｟｢＄￡￥")) return BreakClass::opening;
    if (is_among(character, U"°’”‥…‼⁇⁈⁉℃、。々〉》」』】〕〗〙〛〜〞〟〻ゝゞ゠・ーヽヾ！％），．：；？］｝～｠｡｣､･") ||
        is_small_kana(character) || is_combining(character))
        return BreakClass::closing;
    return BreakClass::ordinary;
}

// Korean is left out, since it has spaces between its words.
bool is_ideographic(char32_t character) {
    return character >= 0x2e80 && is_within(character, {{0x2e80, 0x312f},
                                                        {0x3190, 0x9fff},
                                                        {0xf900, 0xfaff},
                                                        {0xfe30, 0xfe4f},
                                                        {0xff01, 0xff9f},
                                                        {0xffe0, 0xffe6},
                                                        {0x20000, 0x3ffff}});
}

bool is_invisible(char32_t character) {
    if (character < 0x7f) return character < U' ' && character != U'\t';
    return is_within(character, {{0x7f, 0x9f},
                                 {0xad},
                                 {0x34f},
                                 {0x61c},
                                 {0x180e},
                                 {0x200b, 0x200f},
                                 {0x2028, 0x202e},
                                 {0x2060, 0x206f},
                                 {0xfe00, 0xfe0f},
                                 {0xfeff},
                                 {0xe0000, 0xe01ef}});
}

bool is_space(char32_t character) {
    if (character < 0xa0) return character == U' ' || character == U'\t';
    return is_within(character, {{0xa0}, {0x1680}, {0x2000, 0x200a}, {0x202f}, {0x205f}, {0x3000}});
}

float width_of_space(char32_t character) {
    if (is_among(character, U"\u2001\u2003\u3000")) return 1;
    if (is_among(character, U"\u2000\u2002")) return 1.0f / 2;
    if (character == 0x2004) return 1.0f / 3;
    if (is_among(character, U"\u2005\u205f")) return 1.0f / 4;
    if (is_among(character, U"\u2009\u202f")) return 1.0f / 5;
    if (character == 0x2006) return 1.0f / 6;
    return character == 0x200a ? 1.0f / 10 : 0;
}

} // namespace reprise::detail
