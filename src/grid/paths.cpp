#include <reprise/grid/paths.hpp>

#include "core/internal.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

namespace reprise::grid {
namespace {

using detail::OpenNode;
using detail::PathNode;

constexpr int straight_cost = 100, diagonal_cost = 141;

void check_search(const Board& board, const PathOptions& options) {
    if (options.range < 0 || options.range > max_path_range) {
        fail("PathOptions::range is {}; it must be from 0 to {}", options.range, max_path_range);
    }
    const Orientation orientation = board.grid.orientation;
    if (orientation == Orientation::staggered || orientation == Orientation::hexagonal) {
        fail("paths need a board whose cells lie in rows and columns, not a staggered or hexagonal one");
    }
}

/// Calls `visit(step, base cost of the step)` for each free neighbour of `cell`.
template <class Visit>
void each_free_neighbour(const Board& board, Vec2i cell, bool diagonal, Visit visit) {
    constexpr std::array<Vec2i, 4> around{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    std::array<bool, 4> open{};
    for (std::size_t side = 0; side < around.size(); ++side) {
        open[side] = board.is_free(cell + around[side]);
        if (open[side]) visit(around[side], straight_cost);
    }
    if (!diagonal) return;
    for (std::size_t side = 0; side < around.size(); ++side) {
        const std::size_t next_side = (side + 1) % around.size();
        const Vec2i step = around[side] + around[next_side];
        if (open[side] && open[next_side] && board.is_free(cell + step)) visit(step, diagonal_cost);
    }
}

int extra_cost(const Board& board, Vec2i cell) { return board.cells.at(cell).toll * straight_cost; }

/// The cost of a path over open ground, which is a lower bound.
std::int64_t heuristic(Vec2i from, Vec2i to, bool diagonal) {
    const std::int64_t across = std::abs(std::int64_t{from.x} - to.x), down = std::abs(std::int64_t{from.y} - to.y);
    const std::int64_t saved = diagonal ? std::min(across, down) * (2 * straight_cost - diagonal_cost) : 0;
    return (across + down) * straight_cost - saved;
}

/// A total order, so that ties do not depend on the standard library. Of equal estimates, the furthest along is first.
bool has_lower_priority(const OpenNode& a, const OpenNode& b) {
    return std::tie(a.estimate, b.cost, a.cell.y, a.cell.x) > std::tie(b.estimate, a.cost, b.cell.y, b.cell.x);
}

void push_open(std::vector<OpenNode>& open_list, const OpenNode& current) {
    open_list.push_back(current);
    std::push_heap(open_list.begin(), open_list.end(), has_lower_priority);
}

OpenNode pop_best(std::vector<OpenNode>& open_list) {
    std::pop_heap(open_list.begin(), open_list.end(), has_lower_priority);
    const OpenNode best = open_list.back();
    open_list.pop_back();
    return best;
}

/// Points `node` back along `step`, if that is the cheapest path to its cell so far.
bool relax(PathNode& node, int cost, Vec2i step) {
    if (node.cost >= 0 && node.cost <= cost) return false;
    node = {cost, static_cast<std::int8_t>(-step.x), static_cast<std::int8_t>(-step.y)};
    return true;
}

std::vector<Vec2i> path_to(Vec2i end, const Cells<PathNode>& nodes) {
    std::vector<Vec2i> path{end};
    for (PathNode node = nodes.at(end); node.cost > 0; node = nodes.at(path.back())) {
        path.push_back(path.back() + Vec2i{node.x, node.y});
    }
    std::reverse(path.begin(), path.end());
    return path;
}

std::size_t index_in(CellArea area, Vec2i cell) {
    return static_cast<std::size_t>(cell.y - area.y) * area.width + (cell.x - area.x);
}

PathNode node_at(const FlowField& field, Vec2i cell) {
    const bool known = field.area.contains(cell) && index_in(field.area, cell) < field.signs.size();
    return known ? field.signs[index_in(field.area, cell)] : PathNode{};
}

} // namespace

std::vector<Vec2i> find_path(const Board& board, Vec2i from, Vec2i to, const PathOptions& options) {
    check_search(board, options);
    if (!board.area.contains(from) || !board.is_free(to)) return {};
    Cells<PathNode> nodes;
    nodes[from].cost = 0;
    std::vector<OpenNode> open_list{{.cell = from}};
    for (int visited = 0; !open_list.empty();) {
        const OpenNode current = pop_best(open_list);
        if (current.cell == to) return path_to(to, nodes);
        if (current.cost > nodes.at(current.cell).cost) continue;
        if (++visited > max_path_cells) {
            fail("find_path visited over {} cells; give it a shorter PathOptions::range", max_path_cells);
        }
        each_free_neighbour(board, current.cell, options.diagonal, [&](Vec2i step, int step_cost) {
            const Vec2i cell = current.cell + step;
            const int cost = current.cost + step_cost + extra_cost(board, cell);
            const std::int64_t estimate = cost + heuristic(cell, to, options.diagonal);
            if (estimate <= options.range * straight_cost && relax(nodes[cell], cost, step)) {
                push_open(open_list, {static_cast<int>(estimate), cost, cell});
            }
        });
    }
    return {};
}

void FlowField::lead_to(Vec2i new_goal, const Board& board, const PathOptions& options) {
    check_search(board, options);
    const int range = options.range;
    const CellArea in_range =
        board.area.contains(new_goal)
            ? board.area.clipped({new_goal.x - range, new_goal.y - range, 2 * range + 1, 2 * range + 1})
            : CellArea{};
    const std::int64_t cells = std::int64_t{in_range.width} * in_range.height;
    if (cells > max_path_cells) {
        fail("a flow field of {} by {} cells is over the limit of {}; give it a shorter PathOptions::range",
             in_range.width, in_range.height, max_path_cells);
    }
    goal = new_goal;
    area = in_range;
    signs.assign(cells, PathNode{});
    if (area.empty()) return;

    signs[index_in(area, goal)].cost = 0;
    leads.reserve(signs.size());
    leads.assign(1, {.cell = goal});
    while (!leads.empty()) {
        const OpenNode current = pop_best(leads);
        if (current.cost > signs[index_in(area, current.cell)].cost) continue;
        // The search runs backwards from the goal, so the extra cost is that of the cell that it leaves.
        const int cost_here = current.cost + extra_cost(board, current.cell);
        each_free_neighbour(board, current.cell, options.diagonal, [&](Vec2i step, int step_cost) {
            const Vec2i cell = current.cell + step;
            const int cost = cost_here + step_cost;
            if (cost <= range * straight_cost && relax(signs[index_in(area, cell)], cost, step)) {
                push_open(leads, {cost, cost, cell});
            }
        });
    }
}

std::optional<Vec2i> FlowField::next(Vec2i cell) const {
    const PathNode node = node_at(*this, cell);
    return node.cost < 0 ? std::nullopt : std::optional{cell + Vec2i{node.x, node.y}};
}

std::optional<float> FlowField::distance(Vec2i cell) const {
    const PathNode node = node_at(*this, cell);
    return node.cost < 0 ? std::nullopt : std::optional{static_cast<float>(node.cost) / straight_cost};
}

} // namespace reprise::grid
