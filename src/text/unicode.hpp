#pragma once

#include <cstdint>

// Properties of characters, from tables that are pinned to Unicode 15.0, so that text measures the same everywhere.
namespace reprise::detail {

// clang-format off
/// The classes of UAX #14, after its rule LB1. `op_wide` is an East Asian `op`, and `eb` includes reserved emoji.
enum class LineClass : std::uint8_t {
    al, b2, ba, bb, bk, cb, cl, cm, cp, cr, eb, em, ex, gl, h2, h3, hl, hy, id, in, is, jl, jt, jv, lf, nl, ns, nu,
    op, op_wide, po, pr, qu, ri, sp, sy, wj, zw, zwj,
};

/// The classes of UAX #29, and `Extended_Pictographic`.
enum class GraphemeClass : std::uint8_t {
    other, cr, lf, control, extend, zwj, regional_indicator, prepend, spacing_mark, l, v, t, lv, lvt, pictograph,
};

/// The classes of UAX #9.
enum class BidiClass : std::uint8_t {
    l, r, al, en, es, et, an, cs, nsm, bn, b, s, ws, on, lre, lro, rle, rlo, pdf, lri, rli, fsi, pdi,
};
// clang-format on

struct BreakProperties {
    LineClass line = LineClass::al;
    GraphemeClass grapheme = GraphemeClass::other;
};

BreakProperties break_properties_of(char32_t character);

// These three have tables of their own, which a game with no font file does not link.

BidiClass bidi_class_of(char32_t character);
/// What stands for it in right-to-left text: itself, unless it is a bracket or the like.
char32_t mirror_of(char32_t character);
/// For either bracket of a pair, the opening one; otherwise zero.
char32_t opening_bracket_of(char32_t character);

/// Whether it has no glyph and no width: control codes, joiners, variation selectors, marks of direction.
bool is_invisible(char32_t character);

/// Whether it is a space of any kind, breaking or not, or a tab.
bool is_space(char32_t character);

/// The width in ems of a space that a font lacks, or zero if it is as wide as an ordinary one.
float width_of_space(char32_t character);

/// Whether it starts or ends a stretch of text whose direction does not affect its surroundings.
constexpr bool is_isolate_control(char32_t character) { return character >= 0x2066 && character <= 0x2069; }

/// Whether it lies in a block of scripts that are written from right to left.
constexpr bool is_of_right_to_left_script(char32_t character) {
    const auto within = [&](char32_t first, char32_t last) { return character >= first && character <= last; };
    return character >= 0x590 && (within(0x590, 0x8ff) || within(0xfb1d, 0xfdff) || within(0xfe70, 0xfefc) ||
                                  within(0x10800, 0x10fff) || within(0x1e800, 0x1efff));
}

} // namespace reprise::detail
