#pragma once

#include <reprise/canvas/canvas.hpp>
#include <reprise/level/tile_map.hpp>

#include <vector>

namespace reprise::detail {

/// What of a map to draw, beside its tile and image layers.
struct MapStyle {
    bool background = true;
    bool parallax = true;
    /// Whether half a pixel is rounded up, as Tiled does; the renderer rounds it down.
    bool rounds_up = false;
    /// The colours of an IntGrid that has no tileset.
    bool values = true;
    /// Tile and text objects.
    bool scenery = true;
    /// All other objects, as an editor shows them.
    bool markers = false;
};

/// Draws the part of a map that is in view. It keeps its lists from frame to frame, so as not to allocate.
class MapRenderer {
public:
    void draw(Canvas& canvas, const MapView& map, const MapStyle& style = {});

private:
    class Layer;

    /// A tile in view. Those with a lower `order` are drawn first.
    struct VisibleTile {
        std::array<double, 2> order{};
        Vec2 foot{};
        Tile tile{};
        Color tint{};
    };

    /// How far a tile of the map can reach beyond a cell of that size.
    struct TileMargin {
        Vec2i cell{};
        float pixels = 0;
    };

    TileMargin margin_;
    std::vector<VisibleTile> tiles_;
    std::vector<const LevelObject*> objects_;
    std::vector<Vec2> points_;
};

} // namespace reprise::detail
