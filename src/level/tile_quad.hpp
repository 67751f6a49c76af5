#pragma once

#include <reprise/level/level.hpp>

#include <array>

namespace reprise::detail {

/// Where a tile's picture goes: the corner for its top left, and its top and left sides from there.
struct TileQuad {
    Vec2 corner{}, across{}, down{};

    /// The point at these fractions of the picture's width and height.
    Vec2 at(Vec2 fraction) const { return corner + across * fraction.x + down * fraction.y; }
    std::array<Vec2, 4> corners() const { return {corner, corner + across, corner + across + down, corner + down}; }
};

/// Places a picture of the size `picture` in a box whose bottom left corner is at the origin.
TileQuad place_tile(const Tileset& tileset, Vec2 picture, Vec2 box, std::uint8_t flips, bool hexagonal);

/// The same for a tile that stands on a cell of `grid`, from that cell's foot.
TileQuad place_on_cell(const Tileset& tileset, Vec2 picture, std::uint8_t flips, const CellGrid& grid);

/// The same for a tile object, in its level's pixels.
TileQuad place_object(const Tileset& tileset, Vec2 picture, const LevelObject& object);

} // namespace reprise::detail
