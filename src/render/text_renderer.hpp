#pragma once

#include "canvas/internal.hpp"
#include "render/atlas.hpp"
#include "render/batcher.hpp"

namespace reprise::detail {

/// Lays out the texts of a draw list, and gives their glyphs to the batcher.
class TextRenderer {
public:
    TextRenderer(const Assets& assets, Atlas& atlas, Batcher& batcher)
        : assets_(assets), atlas_(atlas), batcher_(batcher) {}

    void draw(const DrawList& list, const TextCommand& command, const DrawState& state, const DrawTarget& destination);

private:
    void draw_pictures(const TextLayout& layout, const TextCommand& command, const DrawState& state, float zoom);

    const Assets& assets_;
    Atlas& atlas_;
    Batcher& batcher_;
    RichText rich_; ///< Kept for its memory.
};

} // namespace reprise::detail
