#pragma once

#include <reprise/level/tile_map.hpp>

#include <cstdint>

namespace reprise {
class Canvas;
}

// A whole level at once, for the `reprise map` commands.
namespace reprise::detail {

/// Sums over a level and all of its `levels`, hidden layers included.
struct LevelCounts {
    int tile_layers = 0;
    std::int64_t tiles = 0;
    std::int64_t objects = 0;
};

LevelCounts count_level(const Level& level);

/// The part of a level that its editor exports as a picture. Tiled adds room for the offset of every layer.
Rect picture_area(const Level& level);

/// Starts a frame of `picture_area` on a canvas of that size: no background or parallax, and animations at their start.
void draw_picture(Canvas& canvas, const TileMap& map, bool with_objects);

} // namespace reprise::detail
