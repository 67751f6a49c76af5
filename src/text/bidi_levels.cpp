// FriBidi runs the algorithm. The classes and brackets that it is given are ours, so they agree with line breaking on
// the version of Unicode.
#include "text/font_format.hpp"
#include "text/unicode.hpp"

#include <fribidi.h>

#include <algorithm>
#include <new>

namespace reprise::detail {
namespace {

FriBidiCharType fribidi_type_of(char32_t character) {
    // In the order of `BidiClass`.
    static constexpr FriBidiCharType types[] = {
        FRIBIDI_TYPE_LTR, FRIBIDI_TYPE_RTL, FRIBIDI_TYPE_AL,  FRIBIDI_TYPE_EN,  FRIBIDI_TYPE_ES,  FRIBIDI_TYPE_ET,
        FRIBIDI_TYPE_AN,  FRIBIDI_TYPE_CS,  FRIBIDI_TYPE_NSM, FRIBIDI_TYPE_BN,  FRIBIDI_TYPE_BS,  FRIBIDI_TYPE_SS,
        FRIBIDI_TYPE_WS,  FRIBIDI_TYPE_ON,  FRIBIDI_TYPE_LRE, FRIBIDI_TYPE_LRO, FRIBIDI_TYPE_RLE, FRIBIDI_TYPE_RLO,
        FRIBIDI_TYPE_PDF, FRIBIDI_TYPE_LRI, FRIBIDI_TYPE_RLI, FRIBIDI_TYPE_FSI, FRIBIDI_TYPE_PDI,
    };
    static_assert(std::size(types) == static_cast<std::size_t>(BidiClass::pdi) + 1);
    return types[static_cast<int>(bidi_class_of(character))];
}

FriBidiBracketType fribidi_bracket_of(char32_t character) {
    const char32_t opening = opening_bracket_of(character);
    if (opening == 0) return FRIBIDI_NO_BRACKET;
    // The pair of U+2329 is named by U+3008, which is canonically equivalent.
    const bool opens = character == opening || character == 0x2329;
    return opens ? opening | FRIBIDI_BRACKET_OPEN_MASK : opening;
}

bool may_turn_text(char32_t character) {
    return character >= 0x590 && (fribidi_type_of(character) & (FRIBIDI_MASK_RTL | FRIBIDI_MASK_ARABIC)) != 0;
}

/// Gives each first-strong isolate the direction of its first letter (rule X5c). FriBidi 1.0.16 searches past the
/// isolate's end, so a number would take the direction of a name after it, and many isolates would take quadratic time.
void direct_isolates(std::span<FriBidiCharType> types) {
    struct Isolate {
        FriBidiCharType* start;
        bool is_undecided;
    };
    std::vector<Isolate> open;
    for (FriBidiCharType& type : types) {
        if (type == FRIBIDI_TYPE_PDI) {
            if (!open.empty()) open.pop_back();
        } else if (FRIBIDI_IS_ISOLATE(type)) {
            open.push_back({&type, type == FRIBIDI_TYPE_FSI});
            if (type == FRIBIDI_TYPE_FSI) type = FRIBIDI_TYPE_LRI;
        } else if (FRIBIDI_IS_LETTER(type) && !open.empty() && open.back().is_undecided) {
            open.back().is_undecided = false;
            if (FRIBIDI_IS_RTL(type)) *open.back().start = FRIBIDI_TYPE_RLI;
        }
    }
}

BidiLevel find_levels_by_fribidi(std::u32string_view paragraph, BaseDirection direction, std::span<BidiLevel> levels) {
    // In the order of `BaseDirection`.
    constexpr FriBidiParType bases[] = {FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL, FRIBIDI_PAR_WLTR, FRIBIDI_PAR_WRTL};
    FriBidiParType base = bases[static_cast<int>(direction)];
    if (!FRIBIDI_IS_RTL(base) && std::ranges::none_of(paragraph, may_turn_text)) return 0;
    if (paragraph.empty()) return 1;

    std::vector<FriBidiCharType> types(paragraph.size());
    std::vector<FriBidiBracketType> brackets(paragraph.size());
    std::ranges::transform(paragraph, types.begin(), fribidi_type_of);
    direct_isolates(types);
    // For each pair, FriBidi may search all the text before it.
    int brackets_left = 2000;
    for (std::size_t at = 0; at < paragraph.size() && brackets_left > 0; ++at) {
        brackets[at] = fribidi_bracket_of(paragraph[at]);
        if (brackets[at] != FRIBIDI_NO_BRACKET) --brackets_left;
    }
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), static_cast<FriBidiStrIndex>(types.size()),
                                            &base, reinterpret_cast<FriBidiLevel*>(levels.data())) == 0)
        throw std::bad_alloc();
    return FRIBIDI_IS_RTL(base) ? 1 : 0;
}

void reorder_by_fribidi(std::span<const BidiLevel> levels, std::span<int> order) {
    // As letters, the items keep their levels.
    const std::vector<FriBidiCharType> types(levels.size(), FRIBIDI_TYPE_LTR);
    std::vector<FriBidiLevel> copy(levels.begin(), levels.end());
    if (fribidi_reorder_line(0, types.data(), static_cast<FriBidiStrIndex>(types.size()), 0, FRIBIDI_PAR_LTR,
                             copy.data(), nullptr, order.data()) == 0)
        throw std::bad_alloc();
}

} // namespace

constexpr BidiFormat bidi_reader{find_levels_by_fribidi, reorder_by_fribidi, mirror_of};

} // namespace reprise::detail
