// Nothing moves until the hero does. Then each nearby monster that has been seen approaches, or attacks.
#include "roguelike.hpp"

/// When a held direction takes its next step.
struct Stride {
    rp::Tick due = 0;
};

namespace {

rp::Entity monster_at(const rp::World& world, rp::Vec2i cell) {
    rp::Entity found;
    world.each([&](rp::Entity entity, const Monster& monster) {
        if (monster.cell == cell) found = entity;
    });
    return found;
}

void read_keys(rp::World& world) {
    using namespace rp::actions;
    const std::pair<rp::Action, rp::Vec2i> directions[] = {
        {left, {-1, 0}}, {right, {1, 0}}, {up, {0, -1}}, {down, {0, 1}}, {rest, {0, 0}}};
    const rp::Input input = world.input();
    rp::Tick& due = world.get<Stride>().due;
    for (const auto& [action, direction] : directions) {
        const bool repeats = input.held(action) && world.run_tick() == due;
        if (!input.pressed(action) && !repeats) continue;
        due = world.run_tick() + (input.pressed(action) ? 14 : 5);
        world.send(Stepped{direction}, {.cause = input.press_of(action)});
        return;
    }
}

void arrive(rp::World& world, Dungeon& dungeon) {
    world.each([&](rp::Entity entity, const Loot& loot) {
        if (loot.cell != dungeon.hero_cell) return;
        dungeon.hero.pack.push_back(loot.item);
        dungeon.news += std::string{"You find a "} + about(loot.item).name + ". ";
        world.destroy(entity);
    });
    if (dungeon.hero_cell != dungeon.way_down) {
        world.send(TurnTaken{});
    } else if (dungeon.depth < deepest) {
        world.go_to(Dungeon{.depth = dungeon.depth + 1, .hero = dungeon.hero, .news = "You climb down."});
    } else {
        world.push(Ending{.won = true});
        world.send(rp::TakeCheckpoint{});
    }
}

void step(rp::World& world, const Stepped& stepped) {
    Dungeon& dungeon = world.get<Dungeon>();
    const rp::Vec2i to = dungeon.hero_cell + stepped.way;
    if (!world.get<rp::grid::Board>().is_free(to)) return;
    dungeon.news.clear();
    if (const rp::Entity monster = monster_at(world, to)) {
        world.send(Wounded{dungeon.hero.strength + world.random("blows").between(-1, 1)}, {.to = monster});
        world.send(TurnTaken{});
    } else {
        dungeon.hero_cell = to;
        arrive(world, dungeon);
    }
}

void wound(rp::World& world, const Wounded& wounded, rp::Entity entity, Monster& monster) {
    monster.health -= wounded.damage;
    world.get<Dungeon>().news += "The " + monster.name + (monster.health > 0 ? " is hurt. " : " dies. ");
    if (monster.health <= 0) world.destroy(entity);
}

void hunt(rp::World& world, const TurnTaken&, Monster& monster) {
    Dungeon& dungeon = world.get<Dungeon>();
    const auto path = rp::grid::find_path(world.get<rp::grid::Board>(), monster.cell, dungeon.hero_cell, {.range = 9});
    if (path.size() < 2 || !dungeon.explored.contains(monster.cell)) return;
    if (path[1] != dungeon.hero_cell) {
        if (!monster_at(world, path[1])) monster.cell = path[1];
        return;
    }
    const int damage = world.random("blows").between(0, monster.strength);
    dungeon.news += "The " + monster.name + (damage > 0 ? " hits you. " : " misses. ");
    dungeon.hero.health -= damage;
    if (dungeon.hero.health <= 0) world.push(Ending{});
}

} // namespace

void add_turns(rp::Game& game) {
    game.kept<Stride>();
    game.scene<Dungeon>().system(read_keys).on(step).on(wound).on(hunt);
}
