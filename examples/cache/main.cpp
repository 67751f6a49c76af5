// A third party's class in a rule. The engine cannot hash or save it, so it lives in an `rp::Cache`, beside the state
// that it is made from. A load, an undo or a rewind empties the cache, and the rule builds it again. That is sound
// because the class's answers depend on that state alone, which `--verify` checks.
// A click builds or removes a wall, and Escape undoes that.
#include "navigator.hpp"

#include <reprise/reprise.hpp>

#include <memory>
#include <set>

namespace rp = reprise;

constexpr rp::Vec2i cells{20, 10};
constexpr float side = 16;

struct Maze {
    std::set<rp::Vec2i> walls{};
    rp::Vec2i mouse{0, 0};
    rp::Vec2i cheese{19, 9};
    rp::Cache<std::unique_ptr<nav::Navigator>> navigator{};
};

const nav::Navigator& navigator_of(Maze& maze) {
    std::unique_ptr<nav::Navigator>& navigator = maze.navigator.value;
    if (!navigator) {
        navigator = std::make_unique<nav::Navigator>(cells.x, cells.y);
        for (const rp::Vec2i wall : maze.walls) navigator->block({wall.x, wall.y});
        navigator->build({maze.cheese.x, maze.cheese.y});
    }
    return *navigator;
}

void scurry(rp::World& world, Maze& maze) {
    if (world.now() % 6 != 0) return;
    const auto [x, y] = navigator_of(maze).next({maze.mouse.x, maze.mouse.y});
    maze.mouse = {x, y};
    if (maze.mouse != maze.cheese) return;
    maze.cheese = cells - rp::Vec2i{1, 1} - maze.cheese;
    // Whatever changes what a cache was made from must empty it.
    maze.navigator.value.reset();
}

void edit(rp::World& world, Maze& maze) {
    const rp::Input input = world.input();
    if (input.pressed(rp::actions::cancel)) world.send(rp::RestoreCheckpoint{.drop = 1});

    const rp::Vec2 at = input.pointer() / side;
    if (!input.pressed(rp::actions::click) || !rp::Rect::at({}, rp::Vec2(cells)).contains(at)) return;
    const rp::Vec2i cell{static_cast<int>(at.x), static_cast<int>(at.y)};
    if (maze.walls.erase(cell) == 0) maze.walls.insert(cell);
    maze.navigator.value.reset();
    world.send(rp::TakeCheckpoint{});
}

void draw(const rp::World& world, rp::Canvas& canvas) {
    const Maze& maze = world.get<Maze>();
    const auto area_of = [](rp::Vec2i cell) { return rp::Rect::at(rp::Vec2(cell) * side, {side, side}); };
    canvas.rect(rp::Rect::at({}, rp::Vec2(cells) * side), rp::Color::rgb(0x29304a));
    for (const rp::Vec2i wall : maze.walls) canvas.rect(area_of(wall), rp::Color::rgb(0x566c86));
    canvas.rect(area_of(maze.cheese).grown(-4), rp::Color::rgb(0xffcd75));
    canvas.circle(area_of(maze.mouse).center(), 5, {});
    rp::draw_prompt_text(world, canvas, "{click} builds a wall, {cancel} undoes", {160, 163},
                         {.align = rp::Align::center});
}

int main(int argc, char** argv) {
    rp::Game game{{.title = "Cache", .background = rp::Color::rgb(0x1a1c2c)}};
    game.scene<Maze>()
        .on_enter([](rp::World& world) { world.send(rp::TakeCheckpoint{}); })
        .system(edit)
        .system(scurry)
        .draw(draw);
    return game.run<Maze>(argc, argv);
}
