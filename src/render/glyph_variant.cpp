#include "render/glyph_variant.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// A clear bitmap that reaches so far beyond another on each side.
GlyphBitmap clear_around(const GlyphBitmap& glyph, Vec2i before, Vec2i after) {
    Pixels pixels{glyph.pixels.width + before.x + after.x, glyph.pixels.height + before.y + after.y};
    pixels.colors.assign(static_cast<std::size_t>(pixels.width) * pixels.height, {.a = 0});
    return {std::move(pixels), glyph.offset - Vec2(before)};
}

/// Copies each pixel to all places from `first` to `last` away, where the most opaque one stays.
GlyphBitmap smeared(const GlyphBitmap& glyph, Vec2i margin, Vec2i first, Vec2i last) {
    const Vec2i before = margin - first;
    GlyphBitmap result = clear_around(glyph, before, margin + last);
    for (int y = 0; y < glyph.pixels.height; ++y) {
        for (int x = 0; x < glyph.pixels.width; ++x) {
            const Color color = glyph.pixels.at(x, y);
            for (int down = first.y; down <= last.y; ++down) {
                for (int across = first.x; across <= last.x; ++across) {
                    Color& target = result.pixels.at(x + before.x + across, y + before.y + down);
                    if (color.a > target.a) target = color;
                }
            }
        }
    }
    return result;
}

GlyphBitmap slanted(const GlyphBitmap& glyph, bool keeps_whole_pixels) {
    // It leans about the middle of a small letter, so that it reaches into neither neighbour's room by much.
    const auto shift_of = [&](int row) {
        const float height = -(glyph.offset.y + row + 0.5f);
        return keeps_whole_pixels ? std::floor((height + 1) / 4) : height / 5 - 0.5f;
    };
    const auto least = static_cast<int>(std::floor(shift_of(glyph.pixels.height)));
    GlyphBitmap result = clear_around(glyph, {-least, 0}, {static_cast<int>(std::floor(shift_of(0))) + 1, 0});
    for (int y = 0; y < glyph.pixels.height; ++y) {
        const float whole = std::floor(shift_of(y)), share = shift_of(y) - whole;
        for (int x = 0; x < glyph.pixels.width; ++x) {
            const Color color = glyph.pixels.at(x, y);
            if (color.a == 0) continue;
            Color* target = &result.pixels.at(x + static_cast<int>(whole) - least, y);
            const auto passed_on = static_cast<std::uint8_t>(color.a * share);
            const int alpha = std::min(target->a + color.a - passed_on, 255);
            target[0] = target[1] = color;
            target[0].a = static_cast<std::uint8_t>(alpha);
            target[1].a = passed_on;
        }
    }
    return result;
}

bool is_solid_within(const Pixels& pixels, int x, int y) {
    if (x == 0 || y == 0 || x + 1 == pixels.width || y + 1 == pixels.height) return false;
    return std::min({pixels.at(x, y).a, pixels.at(x - 1, y).a, pixels.at(x + 1, y).a, pixels.at(x, y - 1).a,
                     pixels.at(x, y + 1).a}) == 255;
}

/// Draws an anti-aliased disc about each pixel of the glyph's edge. Coverage tells where in its pixel the edge lies.
GlyphBitmap grown_round(const GlyphBitmap& glyph, float radius) {
    const int reach = static_cast<int>(std::ceil(radius)), side = 2 * reach + 1;
    std::vector<int> disc;
    for (int y = -reach; y <= reach; ++y)
        for (int x = -reach; x <= reach; ++x)
            disc.push_back(static_cast<int>((radius - length(Vec2(Vec2i{x, y}))) * 255));

    GlyphBitmap result = clear_around(glyph, {reach, reach}, {reach, reach});
    for (int y = 0; y < glyph.pixels.height; ++y) {
        for (int x = 0; x < glyph.pixels.width; ++x) {
            const int coverage = glyph.pixels.at(x, y).a;
            if (is_solid_within(glyph.pixels, x, y)) {
                result.pixels.at(x + reach, y + reach).a = 255;
            } else if (coverage > 0) {
                for (int row = 0; row < side; ++row) {
                    Color* target = &result.pixels.at(x, y + row);
                    for (int column = 0; column < side; ++column) {
                        const int alpha = std::min(disc[row * side + column] + coverage, 255);
                        if (alpha > target[column].a) target[column].a = static_cast<std::uint8_t>(alpha);
                    }
                }
            }
        }
    }
    return result;
}

GlyphBitmap grown_square(const GlyphBitmap& glyph, int reach) {
    GlyphBitmap result = smeared(smeared(glyph, {}, {-reach, 0}, {reach, 0}), {}, {0, -reach}, {0, reach});
    // A bitmap font's own colours must not tint its outline.
    for (Color& color : result.pixels.colors) color = {.a = color.a};
    return result;
}

} // namespace

GlyphBitmap rasterize(const Face& face, Glyph glyph, GlyphVariant variant) {
    GlyphBitmap bitmap = face.rasterize(glyph, variant.size, static_cast<float>(variant.shift) / subpixel_steps);
    if (bitmap.pixels.colors.empty()) return {};
    if (variant.thickening > 0) bitmap = smeared(bitmap, {}, {}, {variant.thickening, 0});
    if (variant.is_slanted) bitmap = slanted(bitmap, face.is_pixel_art());
    if (variant.outline > 0) {
        bitmap = variant.has_round_outline ? grown_round(bitmap, static_cast<float>(variant.outline) / subpixel_steps)
                                           : grown_square(bitmap, variant.outline / subpixel_steps);
    }
    return variant.is_padded ? smeared(bitmap, {1, 1}, {}, {}) : bitmap;
}

} // namespace reprise::detail
