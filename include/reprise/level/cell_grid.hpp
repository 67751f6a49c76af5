#pragma once

#include <reprise/core/math.hpp>
#include <reprise/level/cells.hpp>

#include <vector>

namespace reprise {

/// The shape of a level's cells, as Tiled names it.
enum class Orientation { orthogonal, isometric, staggered, hexagonal, oblique };

/// How cells lie among a level's pixels, just as Tiled shows them.
struct CellGrid {
    Orientation orientation = Orientation::orthogonal;
    Vec2i cell_size{16, 16};
    /// Staggered and hexagonal: whether columns are shifted rather than rows, and the even ones rather than the odd.
    bool stagger_columns = false;
    bool stagger_even = false;
    /// Hexagonal: the length of the two sides that run along an axis.
    int hex_side = 0;
    /// Oblique: how far each row is shifted in x, and each column in y.
    Vec2i skew{};
    /// Where the box around cell (0, 0) would start with no stagger or skew.
    Vec2 origin{};

    /// The cell that holds a pixel. It may lie outside the level.
    Vec2i cell_at(Vec2 pixel) const;
    /// The pixel in the middle of a cell.
    Vec2 center_of(Vec2i cell) const;
    /// The corners of a cell, clockwise: four, or six for a hexagon.
    std::vector<Vec2> corners_of(Vec2i cell) const;
    /// The point on which a cell's tile stands with its bottom left corner.
    Vec2 foot_of(Vec2i cell) const;
    /// The box around some cells.
    Rect bounds_of(CellArea cells) const;
    /// An area that holds every cell that touches `pixels`, and a few more.
    CellArea cells_near(Rect pixels) const;

    friend bool operator==(const CellGrid&, const CellGrid&) = default;
};

} // namespace reprise
