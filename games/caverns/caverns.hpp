#pragma once

#include "assets.hpp"

#include <reprise/reprise.hpp>

#include <optional>
#include <set>
#include <string>

namespace rp = reprise;

namespace caverns {

inline constexpr rp::Action jump{"jump"}, undo{"undo"};

inline constexpr rp::Layers terrain = rp::collision_layer(0), heroes = rp::collision_layer(1),
                            foes = rp::collision_layer(2);

inline constexpr rp::Color ink = rp::Color::rgb(0x1f1a2e), gold = rp::Color::rgb(0xffd659);
inline constexpr rp::TextStyle caption{.color = rp::Color::rgb(0xfff8ea), .align = rp::Align::center, .outline = ink};
/// The slot that each brazier saves to.
inline constexpr const char* brazier_slot = "brazier";

// Scenes

struct Title {};

/// How the hero was moving on leaving the room before.
struct Arrival {
    rp::Transform transform{};
    rp::Body body{};
    rp::Platformer legs{};
};

/// One room of the caves.
struct Cave {
    std::string room{};               ///< by default the first
    std::optional<Arrival> arrival{}; ///< with none, the hero is at the room's `Start`
    bool mourning = false;            ///< The hero has been lost, and the player is asked what now.
};

struct Paused {};
struct Ending {};

/// Game-wide state: what lasts from room to room.
struct Journey {
    std::set<std::string> gems{}; ///< the ids of those that were found
    std::string brazier{};        ///< the id of the one that burns
    int ticks = 0;
};

// Components

struct Hero {};

/// It harms the hero, unless the hero comes down on it.
struct Foe {};

/// Swings an entity from where it was placed `to` a point, and back.
struct Patrol {
    rp::Vec2 to{};
    float seconds = 4;
    std::optional<rp::Vec2> from{};
};

/// Lights the rock around it.
struct Light {
    float radius = 50;
    rp::Color color{};
    float flicker = 0; ///< the share of its radius that wavers
};

inline constexpr Light miners_lamp{105, rp::Color::rgb(0xffe9b8), 0.01f};

// Events

struct JourneyBegan {};
/// To the hero, who is then lost.
struct HeroHurt {};
/// To the hero, who flies up by so many pixels.
struct Bounced {
    float height = 0;
};
// To the thing itself.
struct FoeSquashed {};
struct GemFound {};
struct HeartFound {};
struct BrazierLit {};
struct MushroomSprung {};
struct StoneLoosened {};

/// A shape that only the hero sets off.
inline rp::Collider trigger(rp::Shape shape, rp::Vec2 offset = {}) {
    return {.shape = std::move(shape), .offset = offset, .sensor = true, .layers = foes, .mask = heroes};
}

/// Each file's classes of objects in the level.
rp::ObjectPrefabs foe_objects(), treasure_objects(), brazier_objects(), footing_objects(), scenery_objects();

rp::TileMap map_of(const std::string& room);
void spawn_hero(rp::World& world, const Arrival& arrival);
void draw_depths(const rp::World& world, rp::Canvas& canvas);
/// How many gems lie in all the rooms.
int count_gems(const rp::World& world);

void add_rooms(rp::Rules& cave);
void add_hero(rp::Rules& cave);
void add_foes(rp::Rules& cave);
void add_footing(rp::Rules& cave);
void add_treasure(rp::Rules& cave);
void add_scenery(rp::Rules& cave);
void add_lighting(rp::Rules& scene);
void add_sounds(rp::Rules& cave);
void add_braziers(rp::Game& game);
void add_notices(rp::Game& game);
void add_rewind(rp::Game& game);
void add_menus(rp::Game& game);

rp::Game make_game();

} // namespace caverns
