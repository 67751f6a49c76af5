#pragma once

#include "canvas/internal.hpp"
#include "core/internal.hpp"
#include "render/pixel_grid.hpp"

#include <span>
#include <vector>

namespace reprise::detail {

/// Gives a sprite the same size in pixels wherever it is.
///
/// The renderer rounds each edge of an upright quad by itself, so a sprite that is 20.8 pixels wide would flicker
/// between 20 and 21. This rounds the size up instead, which never opens a gap. It skips sprites that lie edge to edge
/// on one layer: those must round their common edge alike, or they would overlap. The sprite of a dynamic body
/// gets the nearest size, since any of its edges may have been snapped onto a floor or a wall.
class SizeSnapper {
public:
    /// Records a sprite's quad, if it is upright and its size is not whole.
    void add(std::span<const QuadCommand> quads, std::size_t index, int layer, bool is_dynamic, PixelGrid grid);
    /// Resizes the quads that were recorded.
    void apply(std::span<QuadCommand> quads, PixelGrid grid);
    /// Forgets the quads that were recorded.
    void clear() {
        entries_.clear();
        has_neighbor_.clear();
    }

private:
    struct Entry {
        std::size_t quad = 0;
        int layer = 0;
        Rect box{};
        bool is_dynamic = false;
    };

    std::vector<Entry> entries_;
    /// By the layer and the top left corner.
    LookupTable<bool> has_neighbor_;
};

} // namespace reprise::detail
