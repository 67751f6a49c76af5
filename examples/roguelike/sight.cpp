// Field of view: the hero sees the floor that the torch reaches and the walls beside it, and remembers what was seen.
#include "roguelike.hpp"

#include <algorithm>

namespace {

constexpr float torch_reach = 5.5f;

bool is_lit_floor(const rp::World& world, rp::Vec2i cell) {
    const rp::Vec2i eye = world.get<Dungeon>().hero_cell, offset = cell - eye;
    if (rp::length(rp::Vec2(offset)) > torch_reach) return false;

    const auto& board = world.get<rp::grid::Board>();
    const rp::Vec2 from = board.grid.center_of(eye), to = board.grid.center_of(cell);
    const int steps = std::max(std::abs(offset.x), std::abs(offset.y));
    for (int step = 1; step < steps; ++step) {
        if (!board.is_free(board.grid.cell_at(rp::lerp(from, to, 1.0f * step / steps)))) return false;
    }
    return board.is_free(cell);
}

void look_around(rp::World& world) {
    for (int y = 0; y < dungeon_size.y; ++y) {
        for (int x = 0; x < dungeon_size.x; ++x) {
            if (in_sight(world, {x, y})) world.get<Dungeon>().explored.insert({x, y});
        }
    }
}

} // namespace

bool in_sight(const rp::World& world, rp::Vec2i cell) {
    if (world.get<rp::grid::Board>().is_free(cell)) return is_lit_floor(world, cell);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            if (is_lit_floor(world, cell + rp::Vec2i{x, y})) return true;
        }
    }
    return false;
}

void add_sight(rp::Game& game) {
    game.scene<Dungeon>().on_enter(look_around).on([](rp::World& world, const TurnTaken&) { look_around(world); });
}
