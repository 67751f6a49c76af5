#pragma once

#include <reprise/core/math.hpp>
#include <reprise/grid/board.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace reprise::grid {

/// For `find_path` and `FlowField::lead_to`.
struct PathOptions {
    /// Allows diagonal steps, which count as 1.41 and never cut the corner of a solid cell.
    bool diagonal = false;
    /// Gives up on ways that are longer than this many steps, tolls included. At most `max_path_range`.
    int range = 10'000;
};

/// The highest `PathOptions::range`.
inline constexpr int max_path_range = 1'000'000;
/// The most cells that one search may visit, or one flow field cover.
inline constexpr int max_path_cells = 4096 * 4096;

/// The cells of a cheapest way (A*), with both ends; none if there is no way in range. `from` itself may be solid.
/// The same board always gives the same way.
std::vector<Vec2i> find_path(const Board& board, Vec2i from, Vec2i to, const PathOptions& options = {});

namespace detail {

/// A cell that a search has yet to look past.
struct Lead {
    int estimate = 0;
    int cost = 0;
    Vec2i cell{};
};

/// What a flow field knows of one cell.
struct Sign {
    /// In hundredths of a step; negative if there is no way.
    int cost = -1;
    /// The next step.
    std::int8_t x = 0, y = 0;
};

} // namespace detail

/// The cheapest way to one goal from every cell at once, for crowds. It is plain data, so it can be scene state.
struct FlowField {
    Vec2i goal{};

    // The engine's own
    CellArea area{};
    /// `area` row by row.
    std::vector<detail::Sign> signs{};
    /// Empty between calls, and kept for its memory.
    std::vector<detail::Lead> leads{};

    /// Works the field out anew. It allocates only if it covers more cells than before.
    void lead_to(Vec2i new_goal, const Board& board, const PathOptions& options = {});
    /// The cell to go to from this one: the goal from the goal, and nothing where there is no way in range.
    std::optional<Vec2i> next(Vec2i cell) const;
    /// The length of the way in steps, tolls included.
    std::optional<float> distance(Vec2i cell) const;
};

} // namespace reprise::grid
