#pragma once

#include "text/internal.hpp"

// Markup's animations. Each is a function of the scene's clock and of a grapheme's number, so an accent goes with its
// letter, and a replay looks the same.
namespace reprise::detail {

/// How far `[wave]` and `[shake]` move a glyph.
Vec2 effect_offset(const GlyphLook& look, int grapheme, double seconds);

/// A glyph's colour after `[color]`, `[rainbow]` and `[pulse]`. The alpha of `plain` fades them all.
Color effect_color(const GlyphLook& look, Color plain, int grapheme, double seconds);

} // namespace reprise::detail
