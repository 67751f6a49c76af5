// The dungeon is drawn straight from its state, with glyphs and boxes.
#include "roguelike.hpp"

#include <algorithm>

namespace {

constexpr rp::Color stone = rp::Color::rgb(0xd6a97f), flagstone = rp::Color::rgb(0x40344c),
                    memory = rp::Color::rgb(0x8090c8), gold = rp::Color::rgb(0xffd659),
                    blood = rp::Color::rgb(0xe04e4a), sky = rp::Color::rgb(0xa3e0ea);

void draw_dungeon(const rp::World& world, rp::Canvas& canvas) {
    const Dungeon& dungeon = world.get<Dungeon>();
    const auto& board = world.get<rp::grid::Board>();
    const auto paint = [&](rp::Vec2i cell, rp::Color color) {
        const rp::Color light = in_sight(world, cell) ? rp::Color{} : memory;
        canvas.rect(rp::Rect::at(board.grid.center_of(cell) - rp::Vec2{5, 5}, {9, 9}), color * light);
    };
    const auto draw_glyph = [&](rp::Vec2i cell, std::string_view glyph, rp::Color color) {
        paint(cell, flagstone);
        canvas.text(glyph, board.grid.center_of(cell),
                    {.color = color, .align = rp::Align::center, .vertical_align = rp::VerticalAlign::middle});
    };

    for (const rp::Vec2i cell : dungeon.explored) paint(cell, board.is_free(cell) ? flagstone : stone);
    world.each([&](const Loot& loot) {
        if (dungeon.explored.contains(loot.cell)) draw_glyph(loot.cell, about(loot.item).glyph, sky);
    });
    if (dungeon.explored.contains(dungeon.way_down))
        draw_glyph(dungeon.way_down, dungeon.depth < deepest ? ">" : "*", gold);
    world.each([&](const Monster& monster) {
        if (in_sight(world, monster.cell)) draw_glyph(monster.cell, monster.name.substr(0, 1), blood);
    });
    draw_glyph(dungeon.hero_cell, "@", gold);
}

void show_status(rp::World& world, rp::Ui& ui) {
    const Dungeon& dungeon = world.get<Dungeon>();
    const int health = std::max(dungeon.hero.health, 0);
    ui.row({.anchor = rp::Anchor::top_left, .gap = 12}, [&] {
        ui.bar(health, full_health, {.color = blood, .text = {health, " of ", full_health}});
        ui.label({"Strength ", dungeon.hero.strength});
        ui.label({"Depth ", dungeon.depth, " of ", deepest});
    });
    ui.row({.anchor = rp::Anchor::bottom_left}, [&] { ui.label(dungeon.news); });
}

void show_ending(rp::World& world, rp::Ui& ui) {
    const bool won = world.get<Ending>().won;
    ui.panel([&] {
        ui.title(won ? "The amulet is yours" : "You die");
        if (ui.button("New dungeon")) world.reset_to(Dungeon{});
        if (!won) ui.button("Take it back", rp::RestoreCheckpoint{.drop = 1}, {.icon = rp::prompt_of(world, undo)});
    });
}

} // namespace

void add_looks(rp::Game& game) {
    game.scene<Dungeon>().draw(draw_dungeon).ui(show_status);
    game.scene<Ending>().ui(show_ending);
}
