// The inventory opens over the dungeon. Using an item closes it, and takes a turn.
#include "roguelike.hpp"

#include <algorithm>

namespace {

void show_pack(rp::World& world, rp::Ui& ui) {
    const std::vector<Item>& pack = world.get<Dungeon>().hero.pack;
    ui.panel({.width = 150}, [&] {
        ui.title("Pack");
        ui.list({.height = 90}, [&] {
            for (std::size_t place = 0; place < pack.size(); ++place) {
                const ItemInfo item = about(pack[place]);
                if (ui.button({item.glyph, " ", item.name}, {.tooltip = item.effect})) world.pop(Used{place});
            }
        });
        if (ui.button("Close")) world.pop();
    });
}

void use(rp::World& world, const Used& used) {
    Dungeon& dungeon = world.get<Dungeon>();
    Adventurer& hero = dungeon.hero;
    const Item item = hero.pack.at(used.place);
    hero.pack.erase(hero.pack.begin() + used.place);
    dungeon.news = std::string{"You use the "} + about(item).name + ". ";

    if (item == Item::potion) hero.health = std::min(hero.health + 6, full_health);
    if (item == Item::whetstone) ++hero.strength;
    if (item == Item::lightning) {
        world.each([&](rp::Entity entity, const Monster& monster) {
            if (in_sight(world, monster.cell)) world.send(Wounded{8}, {.to = entity});
        });
    }
    world.send(TurnTaken{});
}

} // namespace

void add_inventory(rp::Game& game) {
    game.scene<Dungeon>().on(use).system([](rp::World& world) {
        if (world.input().pressed(inventory)) world.push(Inventory{});
    });
    game.scene<Inventory>().ui(show_pack).system([](rp::World& world) {
        if (world.input().pressed(inventory) || world.input().pressed(rp::actions::cancel)) world.pop();
    });
}
