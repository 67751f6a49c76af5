#include <reprise/grid/paths.hpp>

#include "core/internal.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <tuple>

namespace reprise::grid {
namespace {

using detail::Lead;
using detail::Sign;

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

/// Calls `visit(step, cost of the step without tolls)` for each free neighbour of `cell`.
template <class Visit>
void for_each_way_out(const Board& board, Vec2i cell, bool diagonal, Visit visit) {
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

int toll_of(const Board& board, Vec2i cell) { return board.cells.at(cell).toll * straight_cost; }

/// The cost of the way over open ground, which no way beats.
std::int64_t least_cost(Vec2i from, Vec2i to, bool diagonal) {
    const std::int64_t across = std::abs(std::int64_t{from.x} - to.x), down = std::abs(std::int64_t{from.y} - to.y);
    const std::int64_t saved = diagonal ? std::min(across, down) * (2 * straight_cost - diagonal_cost) : 0;
    return (across + down) * straight_cost - saved;
}

/// A total order, so that ties do not depend on the standard library. Of equal estimates, the furthest along is first.
bool is_less_promising(const Lead& a, const Lead& b) {
    return std::tie(a.estimate, b.cost, a.cell.y, a.cell.x) > std::tie(b.estimate, a.cost, b.cell.y, b.cell.x);
}

void add_lead(std::vector<Lead>& leads, const Lead& lead) {
    leads.push_back(lead);
    std::push_heap(leads.begin(), leads.end(), is_less_promising);
}

Lead take_best(std::vector<Lead>& leads) {
    std::pop_heap(leads.begin(), leads.end(), is_less_promising);
    const Lead best = leads.back();
    leads.pop_back();
    return best;
}

/// Points `sign` back along `step`, if that is the cheapest way to its cell so far.
bool improve(Sign& sign, int cost, Vec2i step) {
    if (sign.cost >= 0 && sign.cost <= cost) return false;
    sign = {cost, static_cast<std::int8_t>(-step.x), static_cast<std::int8_t>(-step.y)};
    return true;
}

std::vector<Vec2i> way_to(Vec2i end, const Cells<Sign>& signs) {
    std::vector<Vec2i> way{end};
    for (Sign sign = signs.at(end); sign.cost > 0; sign = signs.at(way.back())) {
        way.push_back(way.back() + Vec2i{sign.x, sign.y});
    }
    std::reverse(way.begin(), way.end());
    return way;
}

std::size_t index_in(CellArea area, Vec2i cell) {
    return static_cast<std::size_t>(cell.y - area.y) * area.width + (cell.x - area.x);
}

Sign sign_at(const FlowField& field, Vec2i cell) {
    const bool known = field.area.contains(cell) && index_in(field.area, cell) < field.signs.size();
    return known ? field.signs[index_in(field.area, cell)] : Sign{};
}

} // namespace

std::vector<Vec2i> find_path(const Board& board, Vec2i from, Vec2i to, const PathOptions& options) {
    check_search(board, options);
    if (!board.area.contains(from) || !board.is_free(to)) return {};
    Cells<Sign> signs;
    signs[from].cost = 0;
    std::vector<Lead> leads{{.cell = from}};
    for (int visited = 0; !leads.empty();) {
        const Lead lead = take_best(leads);
        if (lead.cell == to) return way_to(to, signs);
        if (lead.cost > signs.at(lead.cell).cost) continue;
        if (++visited > max_path_cells) {
            fail("find_path visited over {} cells; give it a shorter PathOptions::range", max_path_cells);
        }
        for_each_way_out(board, lead.cell, options.diagonal, [&](Vec2i step, int step_cost) {
            const Vec2i cell = lead.cell + step;
            const int cost = lead.cost + step_cost + toll_of(board, cell);
            const std::int64_t estimate = cost + least_cost(cell, to, options.diagonal);
            if (estimate <= options.range * straight_cost && improve(signs[cell], cost, step)) {
                add_lead(leads, {static_cast<int>(estimate), cost, cell});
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
    signs.assign(cells, Sign{});
    if (area.empty()) return;

    signs[index_in(area, goal)].cost = 0;
    leads.reserve(signs.size());
    leads.assign(1, {.cell = goal});
    while (!leads.empty()) {
        const Lead lead = take_best(leads);
        if (lead.cost > signs[index_in(area, lead.cell)].cost) continue;
        // The search runs against the crowd, so the toll is that of the cell that it leaves.
        const int cost_here = lead.cost + toll_of(board, lead.cell);
        for_each_way_out(board, lead.cell, options.diagonal, [&](Vec2i step, int step_cost) {
            const Vec2i cell = lead.cell + step;
            const int cost = cost_here + step_cost;
            if (cost <= range * straight_cost && improve(signs[index_in(area, cell)], cost, step)) {
                add_lead(leads, {cost, cost, cell});
            }
        });
    }
}

std::optional<Vec2i> FlowField::next(Vec2i cell) const {
    const Sign sign = sign_at(*this, cell);
    return sign.cost < 0 ? std::nullopt : std::optional{cell + Vec2i{sign.x, sign.y}};
}

std::optional<float> FlowField::distance(Vec2i cell) const {
    const Sign sign = sign_at(*this, cell);
    return sign.cost < 0 ? std::nullopt : std::optional{static_cast<float>(sign.cost) / straight_cost};
}

} // namespace reprise::grid
