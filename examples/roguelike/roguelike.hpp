// A turn-based roguelike: fetch the amulet from the bottom of a generated dungeon.
#pragma once

#include <reprise/reprise.hpp>

#include <set>
#include <string>
#include <vector>

namespace rp = reprise;

inline constexpr rp::Action inventory{"inventory"}, rest{"rest"}, undo{"undo"};

inline constexpr int deepest = 4;
inline constexpr int full_health = 12;
inline constexpr rp::Vec2i dungeon_size{40, 18};

enum class Item { potion, lightning, whetstone };

/// What the hero keeps from level to level.
struct Adventurer {
    int health = full_health;
    int strength = 2;
    std::vector<Item> pack{Item::potion};
};

// Scenes

struct Dungeon {
    int depth = 1;
    Adventurer hero{};
    rp::Vec2i hero_cell{};
    rp::Vec2i way_down{}; ///< where the stairs are or, at the bottom, the amulet
    std::set<rp::Vec2i> explored{};
    std::string news = "Arrows move and strike, Space rests, I opens the pack, Z undoes.";
};

struct Inventory {};

struct Ending {
    bool won = false;
};

// Components

struct Monster {
    std::string name{};
    int health = 1;
    int strength = 1;
    rp::Vec2i cell{};
};

struct Loot {
    Item item = Item::potion;
    rp::Vec2i cell{};
};

// Events

struct Stepped {
    rp::Vec2i way{}; ///< the direction; zero to wait
};

struct Used {
    std::size_t place = 0; ///< its index in the pack
};

struct Wounded {
    int damage = 0;
};

struct TurnTaken {};

struct ItemInfo {
    const char* name;
    const char* glyph;
    const char* effect;
};

constexpr ItemInfo about(Item item) {
    switch (item) {
    case Item::potion: return {"potion", "!", "Heals 6 wounds"};
    case Item::lightning: return {"lightning scroll", "?", "Strikes all monsters in sight"};
    default: return {"whetstone", "/", "Adds 1 to your strength"};
    }
}

/// Whether the hero sees a cell now.
bool in_sight(const rp::World& world, rp::Vec2i cell);

void add_dungeon(rp::Game& game);
void add_sight(rp::Game& game);
void add_turns(rp::Game& game);
void add_inventory(rp::Game& game);
void add_undo(rp::Game& game);
void add_looks(rp::Game& game);
