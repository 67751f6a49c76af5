#include "render/atlas.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// Gives each pixel the highest alpha within `reach` of it along one axis.
Pixels dilated(const Pixels& glyph, Vec2i axis, int reach) {
    Pixels result{glyph.width + 2 * reach * axis.x, glyph.height + 2 * reach * axis.y};
    result.colors.assign(static_cast<std::size_t>(result.width) * result.height, {.a = 0});
    for (int y = 0; y < glyph.height; ++y) {
        for (int x = 0; x < glyph.width; ++x) {
            for (int step = 0; step <= 2 * reach; ++step) {
                std::uint8_t& alpha = result.at(x + step * axis.x, y + step * axis.y).a;
                alpha = std::max(alpha, glyph.at(x, y).a);
            }
        }
    }
    return result;
}

} // namespace

const AtlasEntry& Atlas::glyph(Font font, const Face& face, Glyph glyph, float size, int outline) {
    const Key key{font.id, glyph, static_cast<int>(size), outline};
    if (const AtlasEntry* entry = find(key)) return *entry;

    const GlyphBitmap picture = face.rasterize(glyph, size);
    AtlasEntry& entry = store(key, dilated(dilated(picture.pixels, {1, 0}, outline), {0, 1}, outline));
    entry.offset = picture.offset - Vec2(Vec2i{outline, outline});
    return entry;
}

} // namespace reprise::detail
