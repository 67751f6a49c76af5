#pragma once

#include <reprise/core/math.hpp>

#include <map>
#include <vector>

namespace reprise {

/// A rectangle of cells.
struct CellArea {
    int x = 0, y = 0, width = 0, height = 0;

    /// The first column past it.
    constexpr int right() const { return x + width; }
    /// The first row past it.
    constexpr int bottom() const { return y + height; }
    /// Whether it has no cells.
    constexpr bool empty() const { return width <= 0 || height <= 0; }
    /// Whether it holds that cell.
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
    /// `T{}` for a cell that was never written to.
    T at(Vec2i cell) const {
        const auto block = blocks.find(block_of(cell));
        return block != blocks.end() && index_of(cell) < block->second.size() ? block->second[index_of(cell)] : T{};
    }
    /// A cell to write to. The first in each block allocates.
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

    // Internal state

    static constexpr int block_side = 16;

    /// Each block's values row by row, under its top left cell.
    std::map<Vec2i, std::vector<T>> blocks{};

    static constexpr Vec2i block_of(Vec2i cell) { return {cell.x & -block_side, cell.y & -block_side}; }
    static constexpr unsigned index_of(Vec2i cell) {
        return static_cast<unsigned>((cell.y & (block_side - 1)) * block_side + (cell.x & (block_side - 1)));
    }
};

} // namespace reprise
