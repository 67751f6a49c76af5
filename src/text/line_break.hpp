#pragma once

#include <cstdint>

// What line breaking needs to know of a character. It is a small part of Unicode's line breaking classes.
namespace reprise::detail {

enum class BreakClass : std::uint8_t {
    ordinary,
    newline,
    space,            ///< A line may break here, and the space then vanishes.
    zero_width_space, ///< A line may break here.
    soft_hyphen,      ///< A line may break here, and then ends in a hyphen.
    glue,             ///< No line breaks on either side of it.
    dash,             ///< A line may break after it.
    opening,          ///< No line ends with it.
    closing,          ///< No line starts with it.
};

BreakClass break_class_of(char32_t character);

/// Whether it is of Chinese or Japanese text, which has no spaces and may break between any two characters.
bool is_ideographic(char32_t character);

/// Whether it has no glyph and no width: control codes, joiners, variation selectors, marks of direction.
bool is_invisible(char32_t character);

/// Whether it is a space of any kind, breaking or not, or a tab.
bool is_space(char32_t character);

/// The width in ems of a space that a font lacks, or zero if it is as wide as an ordinary one.
float width_of_space(char32_t character);

} // namespace reprise::detail
