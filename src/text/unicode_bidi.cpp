#include "text/bidi_tables.hpp"
#include "text/unicode.hpp"

namespace reprise::detail {
namespace {

char32_t paired_with(char32_t character, std::span<const CharacterPair> pairs, char32_t otherwise) {
    const auto found = std::ranges::lower_bound(pairs, character, {}, &CharacterPair::first);
    return found != pairs.end() && char32_t{found->first} == character ? char32_t{found->second} : otherwise;
}

} // namespace

BidiClass bidi_class_of(char32_t character) {
    return unicode_data::bidi_values[RangeTable{unicode_data::bidi_blocks, unicode_data::bidi_ranges}[character]];
}

char32_t mirror_of(char32_t character) { return paired_with(character, unicode_data::mirrors, character); }

char32_t opening_bracket_of(char32_t character) { return paired_with(character, unicode_data::opening_brackets, 0); }

} // namespace reprise::detail
