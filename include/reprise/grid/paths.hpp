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
    /// The maximum cost of a path in steps, including each `toll`. At most `max_path_range`.
    int range = 10'000;
};

/// The highest `PathOptions::range`.
inline constexpr int max_path_range = 1'000'000;
/// The most cells that one search may visit, or one flow field cover.
inline constexpr int max_path_cells = 4096 * 4096;

/// A* pathfinding: the cells of a cheapest path, including both ends, or none if there is no path in range. `from` may
/// be solid. The result is deterministic.
std::vector<Vec2i> find_path(const Board& board, Vec2i from, Vec2i to, const PathOptions& options = {});

namespace detail {

/// An entry in a search's open list.
struct OpenNode {
    int estimate = 0;
    int cost = 0;
    Vec2i cell{};
};

/// A cell's cost from the start of a search, and its step back towards there.
struct PathNode {
    /// In hundredths of a step; negative if there is no path.
    int cost = -1;
    /// The next step.
    std::int8_t x = 0, y = 0;
};

} // namespace detail

/// The cheapest path to one goal from every cell, for crowds. It is plain data, so it can be scene state.
struct FlowField {
    Vec2i goal{};

    // Internal state
    CellArea area{};
    /// `area` row by row.
    std::vector<detail::PathNode> signs{};
    /// The open list. It is empty between calls, and kept for its memory.
    std::vector<detail::OpenNode> leads{};

    /// Recomputes the field. It allocates only if it covers more cells than before.
    void lead_to(Vec2i new_goal, const Board& board, const PathOptions& options = {});
    /// The next cell on the path: the goal from the goal, and nothing if there is no path in range.
    std::optional<Vec2i> next(Vec2i cell) const;
    /// The cost of the path in steps, including each `toll`.
    std::optional<float> distance(Vec2i cell) const;
};

} // namespace reprise::grid
