#pragma once

#include <reprise/components/rich_text.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <string>

namespace reprise {

/// The horizontal alignment of each line of text, relative to its position.
enum class Align : std::uint8_t {
    left,
    center,
    right,
    /// As `left`. In a right-to-left language or paragraph the text's box stays where it is, and lines keep to its
    /// right edge. The box is `wrap_width` wide, or else as wide as the longest line.
    start,
    end, ///< As `right`, and mirrored likewise.
};
/// The vertical alignment of a whole block of text, relative to its position.
enum class VerticalAlign : std::uint8_t { top, middle, bottom };

/// The base direction of a paragraph, which orders its words where scripts of both directions meet.
enum class TextDirection : std::uint8_t {
    /// That of its first letter. In a right-to-left language, any right-to-left letter makes it right to left.
    automatic,
    left_to_right,
    right_to_left,
};

/// How text is laid out and painted.
struct TextStyle {
    Font font{};    ///< The built-in pixel font, if empty.
    float size = 0; ///< Pixels per em. Zero is 8 for the built-in font (sharp at 8, 16, 24...) and 16 for others.
    Color color{};
    Align align = Align::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    float wrap_width = 0;   ///< Lines break between words to fit this width; zero breaks only at '\n'.
    float line_spacing = 1; ///< A multiple of the font's line height.
    Color shadow{.a = 0};   ///< A copy beneath.
    Color outline{.a = 0};  ///< A rim around each glyph.
    /// In pixels, up to 256, with round corners. Zero is one pixel. A pixel font rounds it to its own pixels.
    float outline_width = 0;
    Vec2 shadow_offset{}; ///< Zero is one pixel down and to the right.
    TextDirection direction = TextDirection::automatic;
    /// A typewriter: only so many graphemes are drawn, each where it is in the whole text. Negative is all.
    int visible_graphemes = -1;
    /// A page: the wrapped lines before this one are neither drawn nor measured.
    int first_line = 0;
    int max_lines = 0; ///< Nor are those after so many. Zero is no limit.
};

/// Shows UTF-8 text at the entity's `Transform`: a name, a damage number. It rotates and scales with the entity, but a
/// negative scale does not mirror it.
struct Text {
    std::string text{};
    TextStyle style{};
    int layer = 0;
    RichText rich{}; ///< Shown in place of `text`, unless it is empty.
};

} // namespace reprise
