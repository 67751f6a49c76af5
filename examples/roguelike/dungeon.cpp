// Each level is two rows of rooms, joined by corridors into one long path, and populated according to its depth.
#include "roguelike.hpp"

#include <algorithm>

namespace {

constexpr rp::Vec2i plots{4, 2};
constexpr rp::Vec2i plot_size{dungeon_size.x / plots.x, dungeon_size.y / plots.y};

rp::Vec2i cell_in(rp::CellArea room, rp::Random& random) {
    return {random.between(room.x, room.right() - 1), random.between(room.y, room.bottom() - 1)};
}

rp::CellArea room_in(rp::Vec2i plot, rp::Random& random) {
    const int width = random.between(4, plot_size.x - 2), height = random.between(3, plot_size.y - 2);
    return {plot.x * plot_size.x + random.between(1, plot_size.x - width - 1),
            plot.y * plot_size.y + random.between(1, plot_size.y - height - 1), width, height};
}

void set_solid(rp::grid::Board& board, rp::CellArea area, bool solid) {
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) board.cells[{x, y}].solid = solid;
    }
}

void dig_corridor(rp::grid::Board& board, rp::Vec2i from, rp::Vec2i to) {
    set_solid(board, {std::min(from.x, to.x), from.y, std::abs(to.x - from.x) + 1, 1}, false);
    set_solid(board, {to.x, std::min(from.y, to.y), 1, std::abs(to.y - from.y) + 1}, false);
}

void stock(rp::World& world, rp::CellArea room, rp::Random& random) {
    const Monster kinds[] = {{"rat", 2, 1}, {"goblin", 4, 1}, {"orc", 6, 2}, {"troll", 10, 3}};
    const int depth = world.get<Dungeon>().depth;
    if (random.chance(0.75f)) {
        Monster monster = kinds[random.between(std::max(depth - 3, 0), depth - 1)];
        monster.cell = cell_in(room, random);
        world.spawn(monster);
    }
    const Item items[] = {Item::potion, Item::potion, Item::potion, Item::lightning, Item::whetstone};
    if (random.chance(0.5f)) world.spawn(Loot{random.pick(items), cell_in(room, random)});
}

void dig(rp::World& world) {
    Dungeon& dungeon = world.get<Dungeon>();
    rp::Random& random = world.random("dungeon");
    auto& board = world.get<rp::grid::Board>();
    board = {.area = {0, 0, dungeon_size.x, dungeon_size.y}, .grid = {.cell_size = {10, 10}, .origin = {0, 22}}};
    set_solid(board, board.area, true);

    // `way_down` is the digging cursor, so it ends up in the last room.
    for (int number = 0; number < plots.x * plots.y; ++number) {
        const int column = number / plots.y, row = number % plots.y;
        const rp::CellArea room = room_in({column, column % 2 == 0 ? row : plots.y - 1 - row}, random);
        const rp::Vec2i door = cell_in(room, random);
        set_solid(board, room, false);
        if (number == 0) {
            dungeon.hero_cell = door;
        } else {
            dig_corridor(board, dungeon.way_down, door);
            stock(world, room, random);
        }
        dungeon.way_down = door;
    }
}

} // namespace

void add_dungeon(rp::Game& game) { game.scene<Dungeon>().state<rp::grid::Board>().on_enter(dig); }
