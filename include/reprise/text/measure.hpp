#pragma once

#include <reprise/components/text.hpp>
#include <reprise/core/function_ref.hpp>
#include <reprise/core/math.hpp>

#include <string_view>

// Every result here is the same in every run and on every platform, so the simulation may use it.
namespace reprise {

class Assets;
class World;

/// The width of the longest line of UTF-8 `text` and the height of all its lines, in whole pixels, as `Canvas::text`
/// draws them in the world's language. Empty text is one line high. Outlines, shadows, effects and a typewriter change
/// nothing.
Vec2 measure_text(const World& world, std::string_view text, const TextStyle& style = {});
/// The same for text with markup, translated.
Vec2 measure_text(const World& world, const RichText& text, const TextStyle& style = {});
/// The same without a world. The language picks among the fonts of a family, and among a font's letter forms.
Vec2 measure_text(const Assets& assets, std::string_view text, const TextStyle& style = {},
                  std::string_view language = {});
/// The same for text with markup, translated into `language`.
Vec2 measure_text(const Assets& assets, const RichText& text, const TextStyle& style, std::string_view language);

/// One line of wrapped text.
struct TextLine {
    /// Its graphemes, counted as `TextStyle::visible_graphemes` counts them. The spaces at its end are among them.
    int first_grapheme = 0, end_grapheme = 0;
    float top = 0; ///< From that of the text's first line.
    Vec2 size{};
};

/// Calls `visit` with each line that `style` shows. There is at least one, unless `first_line` is beyond the last.
void for_each_line(const World& world, const RichText& text, const TextStyle& style,
                   FunctionRef<void(const TextLine&)> visit);

} // namespace reprise
