#include "text/unicode.hpp"

#include "text/unicode_tables.hpp"

#include <array>
#include <initializer_list>
#include <string_view>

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

constexpr RangeTable break_table{unicode_data::break_blocks, unicode_data::break_ranges};

constexpr std::array ascii_break_properties = [] {
    std::array<BreakProperties, 0x80> all{};
    for (char32_t code = 0; code < all.size(); ++code) all[code] = unicode_data::break_values[break_table[code]];
    return all;
}();

} // namespace

BreakProperties break_properties_of(char32_t character) {
    if (character < ascii_break_properties.size()) return ascii_break_properties[character];
    constexpr char32_t first_syllable = 0xac00, last_syllable = 0xd7a3, hangul_finals = 28;
    if (character >= first_syllable && character <= last_syllable && (character - first_syllable) % hangul_finals == 0)
        return {LineClass::h2, GraphemeClass::lv};
    return unicode_data::break_values[break_table[character]];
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
