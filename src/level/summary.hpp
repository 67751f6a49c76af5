#pragma once

#include <reprise/level/tile_map.hpp>

#include <cstdint>

// A whole level at once, for the `reprise map` commands.
namespace reprise::detail {

class FrameCanvas;

/// Sums over a level and all of its `levels`, hidden layers included.
struct LevelCounts {
    int tile_layers = 0;
    std::int64_t tiles = 0;
    std::int64_t objects = 0;
};

LevelCounts count_level(const Level& level);

/// The name by which `Level::level` finds this one among all of a project's worlds.
std::string full_name_of(const Level& level);

/// The part of a level that its editor exports as a picture. Tiled adds room for the offset of every layer.
Rect picture_area(const Level& level);

/// Starts a frame that shows `picture_area` from its pixel `corner` on: no background or parallax, and animations at
/// their start.
void draw_picture(FrameCanvas& canvas, const TileMap& map, bool with_objects, Vec2i corner = {});

} // namespace reprise::detail
