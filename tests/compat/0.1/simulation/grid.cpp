// Boards, paths and walkers.
#include "assets.hpp"
#include "stage.hpp"

namespace compat {

namespace grid = rp::grid;

/// Three by two, with a wall in the middle of the top row.
grid::Board small_board() {
    grid::Board board{.area = {0, 0, 3, 2}, .grid = {}, .cells = {}};
    board.cells[{1, 0}] = grid::Ground{.solid = true, .stairs = false, .toll = 0};
    return board;
}

CASE(paths_go_round_walls) {
    const grid::Board board = small_board();
    CHECK(!board.is_free({1, 0}) && !board.is_free({3, 0}) && board.first_free() == rp::Vec2i{0, 0});
    CHECK(grid::find_path(board, {0, 0}, {2, 0}) == std::vector<rp::Vec2i>{{0, 0}, {0, 1}, {1, 1}, {2, 1}, {2, 0}});
    CHECK(grid::find_path(board, {0, 0}, {2, 0}, grid::PathOptions{.diagonal = true, .range = 3}).empty());
    CHECK(grid::max_path_range >= 1'000'000 && grid::max_path_cells >= 4096 * 4096);
    grid::FlowField field;
    field.lead_to({2, 0}, board);
    CHECK(field.goal == rp::Vec2i{2, 0} && field.next({0, 0}) == rp::Vec2i{0, 1} && field.distance({0, 0}) == 4);

    const rp::Assets assets{"assets"};
    const grid::Board yard = grid::board_of(assets.get(files::yard));
    CHECK(yard.is_free({0, 0}) && !yard.is_free({0, 2}) && yard.cells.at({1, 1}).stairs);
}

CASE(walkers_step_from_cell_to_cell) {
    rp::Rulebook rules;
    rules.scene<Play>().state(small_board());
    Stage stage{rules};
    const auto& began = stage.sim.log<grid::MoveBegan>();
    const auto& ended = stage.sim.log<grid::MoveEnded>();
    const auto& blocked = stage.sim.log<grid::MoveBlocked>();
    const auto hero = stage.world().spawn(grid::Walker{}, grid::Steered{.player = 0}, rp::Transform{});
    CHECK(grid::offset_of(grid::Direction::up) == rp::Vec2i{0, -1});
    CHECK(grid::direction_between({5, 0}, {0, 1}) == grid::Direction::left);

    stage.world().send(grid::MoveRequested{.direction = grid::Direction::right}, {.to = hero});
    stage.sim.step();
    const grid::MoveBlocked wall = blocked.at(0).event;
    CHECK(wall.who == hero && wall.x == 1 && wall.y == 0 && wall.direction == grid::Direction::right && !wall.by);

    stage.sim.tap(rp::actions::down);
    stage.sim.step(8);
    const grid::Step step = stage.world().get(hero).step.value();
    CHECK(step.to == rp::Vec2i{0, 1} && !step.stairs && step.ticks == 16 && step.elapsed > 0);
    CHECK(near(step.progress(), 0.5, 0.1));
    stage.sim.step(12);
    const grid::MoveBegan start = began.at(0).event;
    CHECK(start.who == hero && start.x == 0 && start.y == 1 && start.direction == grid::Direction::down &&
          !start.stairs);
    CHECK(ended.at(0).id == step.arrival.id() && ended[0].tick - began[0].tick == 16);
    CHECK(ended[0].event.who == hero && ended[0].event.x == 0 && ended[0].event.y == 1);
    CHECK(stage.position(hero) == rp::Vec2{8, 24});

    stage.sim.tap(rp::actions::right);
    stage.sim.step(4);
    grid::halt(stage.world(), stage.world().get(hero));
    stage.sim.step(20);
    CHECK(ended.size() == 1 && stage.world().get(hero).cell == rp::Vec2i{0, 1});
}

} // namespace compat
