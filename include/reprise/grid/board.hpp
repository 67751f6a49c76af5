#pragma once

#include <reprise/core/math.hpp>
#include <reprise/level/cell_grid.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace reprise {
struct Level;
}

namespace reprise::grid {

/// The properties of one cell of a `Board`.
struct Ground {
    bool solid = false;
    /// A step onto it takes a walker's `stairs_ticks`.
    bool stairs = false;
    /// The extra cost of entering it in a path, in steps.
    std::uint8_t toll = 0;

    friend bool operator==(Ground, Ground) = default;
};

/// The cells that walkers and paths cross. Walkers use their scene's, `world.get<grid::Board>()`.
struct Board {
    /// Everything outside it is solid.
    CellArea area{};
    /// Where its cells lie in the world.
    CellGrid grid{};
    /// Open until written to, as in `board.cells[{3, 4}].solid = true`.
    Cells<Ground> cells{};

    /// Whether a cell is on the board and not solid. Walkers do not count.
    bool is_free(Vec2i cell) const { return area.contains(cell) && !cells.at(cell).solid; }
    /// The first free cell, row by row; nothing if every cell is solid.
    std::optional<Vec2i> first_free() const;
};

/// A level's cells. Those whose tiles have the property `solid` block; objects of the class `stairs` mark stairs.
Board board_of(const Level& level, std::string_view solid = "solid", std::string_view stairs = "stairs");

} // namespace reprise::grid
