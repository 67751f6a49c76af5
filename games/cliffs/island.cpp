// Play begins with the hero on the map's start, or else on its first free cell.
#include "cliffs.hpp"

#include <algorithm>
#include <cmath>

namespace cliffs {
namespace {

constexpr float figure_cell = 16; // the cell size that the sprites are drawn for
constexpr float largest_cell_on_screen = 48;

rp::Vec2i start_of(const rp::Level& level, const rp::grid::Board& board) {
    if (const auto starts = level.cells_marked("start"); !starts.empty()) return starts.front();
    if (const auto cell = board.first_free()) return *cell;
    throw rp::Error(level.file + ": the hero has nowhere to stand; every cell is solid");
}

/// A whole number or a simple fraction, so that pixels stay even.
float zoom_for(float cell_side) {
    if (cell_side < figure_cell) return std::ceil(figure_cell / cell_side);
    return 1 / std::ceil(cell_side / largest_cell_on_screen);
}

void set_out(rp::World& world) {
    Play& play = world.get<Play>();
    const rp::Level& level = world.assets().get(play.map).level();
    if (level.grid.orientation != rp::Orientation::orthogonal) {
        throw rp::Error(level.file + ": cliffs is played on orthogonal maps, and this one has another orientation");
    }
    const rp::grid::Board& board = world.get<rp::grid::Board>() = rp::grid::board_of(level);
    play.start = start_of(level, board);

    const float cell_side = std::min(level.grid.cell_size.x, level.grid.cell_size.y);
    const float zoom = zoom_for(cell_side);
    play.figure_scale = std::floor(cell_side * zoom / figure_cell) / zoom;

    world.spawn(rp::TileMap{play.map});
    const rp::Transform place = standing_on(world, play.start);
    const auto hero = world.spawn(Hero{}, rp::grid::Walker{play.start}, rp::grid::Steered{}, place,
                                  rp::Sprite{.sheet = assets::hero, .origin = figure_origin, .y_sort = true},
                                  rp::Animation{"idle_down"});
    world.spawn(rp::Camera{.center = place.position, .follow = hero, .bounds = level.bounds, .zoom = zoom});
}

} // namespace

rp::Transform standing_on(const rp::World& world, rp::Vec2i cell) {
    const float scale = world.get<Play>().figure_scale;
    return {.position = world.get<rp::grid::Board>().grid.center_of(cell), .scale = {scale, scale}};
}

void add_island(rp::Rules& play) {
    play.state<rp::grid::Board>().on_enter(set_out);
    play.invariant("the hero is on the map", [](const rp::World& world) {
        const rp::Vec2i cell = world.get<rp::grid::Walker>(world.single<Hero>()).cell;
        return world.get<rp::grid::Board>().area.contains(cell);
    });
}

} // namespace cliffs
