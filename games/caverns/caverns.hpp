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

/// How the hero was moving on leaving the previous room.
struct Arrival {
    rp::Transform transform{};
    rp::Body body{};
    rp::Platformer legs{};
};

/// One room of the caves.
struct Cave {
    std::string room{};               ///< by default the first
    std::optional<Arrival> arrival{}; ///< with none, the hero is at the room's `Start`
    bool mourning = false;            ///< The hero has died, and the player is asked how to continue.
};

struct Paused {};
struct Ending {};

/// Game-wide state: what lasts from room to room.
struct Journey {
    std::set<std::string> gems{}; ///< the ids of those that were found
    std::string brazier{};        ///< the id of the lit one
    int ticks = 0;
};

// Components

struct Hero {};

/// An enemy. It hurts the hero, unless the hero lands on it.
struct Foe {};

/// Moves an entity back and forth between its starting position and `to`.
struct Patrol {
    rp::Vec2 to{};
    float seconds = 4;
    std::optional<rp::Vec2> from{};
};

/// Makes a `PointLight` waver around this intensity.
struct Flicker {
    float intensity = 1;
    float share = 0.1f;
};

inline constexpr rp::PointLight miners_lamp{
    .radius = 130, .color = rp::Color::rgb(0xffe2a8), .intensity = 0.8f, .softness = 5, .offset = {0, -3}};

// Events

struct JourneyBegan {};
/// Sent to the hero, who then dies.
struct HeroHurt {};
/// Sent to the hero, who is launched upward by this many pixels.
struct Bounced {
    float height = 0;
};
// Sent to the entity concerned.
struct FoeSquashed {};
struct GemFound {};
struct HeartFound {};
struct BrazierLit {};
struct MushroomSprung {};
struct StoneLoosened {};

/// A sensor that only the hero triggers.
inline rp::Collider trigger(rp::Shape shape, rp::Vec2 offset = {}) {
    return {.shape = std::move(shape), .offset = offset, .sensor = true, .layers = foes, .mask = heroes};
}

/// The prefabs that each file provides for the level's objects.
rp::ObjectPrefabs foe_objects(), treasure_objects(), brazier_objects(), footing_objects(), scenery_objects();

/// A room's rock, which has relief and casts shadows.
rp::Prefab<rp::TileMap, rp::NormalMap, rp::ShadowCaster> map_of(const std::string& room);
void spawn_hero(rp::World& world, const Arrival& arrival);
void give_pillars_relief(rp::World& world);
void draw_depths(const rp::World& world, rp::Canvas& canvas);
/// The total number of gems in all rooms.
int count_gems(const rp::World& world);

void add_rooms(rp::Rules& cave);
void add_hero(rp::Rules& cave);
void add_foes(rp::Rules& cave);
void add_footing(rp::Rules& cave);
void add_treasure(rp::Rules& cave);
void add_scenery(rp::Rules& cave);
void add_lighting(rp::Rules& scene);
void add_sounds(rp::Rules& cave);
void add_rumble(rp::Rules& cave);
void add_touch(rp::Rules& cave);
void add_braziers(rp::Game& game);
void add_notices(rp::Game& game);
void add_rewind(rp::Game& game);
void add_menus(rp::Game& game);
void add_migrations(rp::Game& game);

rp::Game make_game();

} // namespace caverns
