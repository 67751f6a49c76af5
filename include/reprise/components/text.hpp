#pragma once

#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>

#include <cstdint>
#include <string>

namespace reprise {

/// The horizontal alignment of each line of text, relative to its position.
enum class Align : std::uint8_t { left, center, right };
/// The vertical alignment of a whole block of text, relative to its position.
enum class VerticalAlign : std::uint8_t { top, middle, bottom };

/// How text is laid out and painted.
struct TextStyle {
    Font font{};    ///< The built-in pixel font, if empty.
    float size = 0; ///< Pixels per em. Zero is 8 for the built-in font (sharp at 8, 16, 24...) and 16 for others.
    Color color{};
    Align align = Align::left;
    VerticalAlign vertical_align = VerticalAlign::top;
    float wrap_width = 0;   ///< Lines break between words to fit this width; zero breaks only at '\n'.
    float line_spacing = 1; ///< A multiple of the font's line height.
    Color shadow{.a = 0};   ///< A copy beneath, one pixel down and to the right.
    Color outline{.a = 0};  ///< A rim one pixel wide.
};

/// Shows UTF-8 text at the entity's `Transform`: a name, a damage number. It rotates and scales with the entity, but a
/// negative scale does not mirror it.
struct Text {
    std::string text{};
    TextStyle style{};
    int layer = 0;
};

} // namespace reprise
