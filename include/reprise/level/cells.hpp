#pragma once

#include <reprise/core/math.hpp>

#include <map>
#include <span>
#include <vector>

namespace reprise {

/// The smallest upright rectangle around some points.
Rect bounds_of(std::span<const Vec2> points);

/// A rectangle of cells.
struct CellArea {
    int x = 0, y = 0, width = 0, height = 0;

    constexpr int right() const { return x + width; }
    constexpr int bottom() const { return y + height; }
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    constexpr bool contains(Vec2i cell) const {
        return cell.x >= x && cell.x < right() && cell.y >= y && cell.y < bottom();
    }
    /// The cells that are in both.
    CellArea clipped(CellArea other) const;
    /// The smallest area that holds both.
    CellArea joined(CellArea other) const;
    friend constexpr bool operator==(CellArea, CellArea) = default;
};

/// A value for every cell of a plane without edges. Only the 16x16 blocks that were written to take memory.
template <class T>
struct Cells {
    static constexpr int block_side = 16;

    /// Each block's values row by row, under its top left cell.
    std::map<Vec2i, std::vector<T>> blocks{};

    static constexpr Vec2i block_of(Vec2i cell) { return {cell.x & -block_side, cell.y & -block_side}; }
    static constexpr unsigned index_of(Vec2i cell) {
        return static_cast<unsigned>((cell.y & (block_side - 1)) * block_side + (cell.x & (block_side - 1)));
    }

    /// `T{}` for a cell that was never written to.
    T at(Vec2i cell) const {
        const auto block = blocks.find(block_of(cell));
        return block != blocks.end() && index_of(cell) < block->second.size() ? block->second[index_of(cell)] : T{};
    }
    T& operator[](Vec2i cell) {
        std::vector<T>& block = blocks[block_of(cell)];
        block.resize(block_side * block_side);
        return block[index_of(cell)];
    }
    /// The area that the blocks cover.
    CellArea area() const {
        CellArea all;
        for (const auto& [corner, values] : blocks) all = all.joined({corner.x, corner.y, block_side, block_side});
        return all;
    }
    friend bool operator==(const Cells&, const Cells&) = default;
};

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
