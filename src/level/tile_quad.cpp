#include "level/tile_quad.hpp"

#include <algorithm>

namespace reprise::detail {

TileQuad place_tile(const Tileset& tileset, Vec2 picture, Vec2 box, std::uint8_t flips, bool hexagonal) {
    Vec2 scale = box / picture;
    if (tileset.keep_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const Vec2 size = tileset.keep_aspect ? picture * scale : box;
    Vec2 center = Vec2{box.x, -box.y} / 2 + tileset.offset * scale;
    Vec2 across{size.x, 0}, down{0, size.y};

    if (flips & Tile::flip_diagonal && !hexagonal) {
        across = {0, size.x};
        down = {size.y, 0};
        // Width and height swap, and the bottom left corner stays.
        center += Vec2{1, 1} * ((box.y - box.x) / 2);
    }
    const Vec2 mirror{flips & Tile::flip_x ? -1.f : 1.f, flips & Tile::flip_y ? -1.f : 1.f};
    across = across * mirror;
    down = down * mirror;
    if (const int sixths = (flips & Tile::flip_diagonal ? 1 : 0) + (flips & Tile::turn_120 ? 2 : 0);
        hexagonal && sixths) {
        across = sixths == 3 ? -across : rotated(across, sixths * pi / 3);
        down = sixths == 3 ? -down : rotated(down, sixths * pi / 3);
    }
    return {center - (across + down) / 2, across, down};
}

TileQuad place_on_cell(const Tileset& tileset, Vec2 picture, std::uint8_t flips, const CellGrid& grid) {
    return place_tile(tileset, picture, tileset.fit_cells ? Vec2(grid.cell_size) : picture, flips,
                      grid.orientation == Orientation::hexagonal);
}

TileQuad place_object(const Tileset& tileset, Vec2 picture, const LevelObject& object) {
    const TileQuad upright = place_tile(tileset, picture, object.size, object.tile.flips, false);
    const Vec2 foot = object.outline[3];
    return {foot + rotated(upright.corner, object.rotation), rotated(upright.across, object.rotation),
            rotated(upright.down, object.rotation)};
}

} // namespace reprise::detail
