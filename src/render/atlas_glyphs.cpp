#include "render/atlas.hpp"

namespace reprise::detail {

const AtlasEntry& Atlas::glyph(const ChainedFace& face, Glyph glyph, GlyphVariant variant) {
    const Key key{.asset = face.font.id, .glyph = glyph, .face = face.index, .variant = variant};
    if (const AtlasEntry* entry = find(key)) return *entry;

    const GlyphBitmap bitmap = rasterize(*face.face, glyph, variant);
    AtlasEntry& entry = store(key, bitmap.pixels);
    entry.offset = bitmap.offset;
    return entry;
}

} // namespace reprise::detail
