#pragma once

#include <ft2build.h>
#include FT_FREETYPE_H

// Pixel fonts are given out as outlines, and nothing in the file says what they are.
namespace reprise::detail {

/// How many of its own pixels a pixel font has to the em, which need not be whole. Zero for any other font.
float pixels_per_em_of(FT_Face face);

/// Turns an outline in font units into one in FreeType's 64ths of a pixel, with each point on a pixel's corner.
void snap_to_pixels(FT_Outline& outline, float units_per_pixel);

} // namespace reprise::detail
