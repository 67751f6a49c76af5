// Each room is a level of the LDtk project, at its world position. Leaving one leads to the next, or to a fatal fall.
#include "caverns.hpp"

namespace caverns {

struct Start {};

namespace {

void enter_room(rp::World& world) {
    const Cave& cave = world.get<Cave>();
    const rp::Vec2 corner = world.assets().get(assets::caves).level(cave.room).position;
    const rp::Entity map = world.spawn(map_of(cave.room), rp::Transform{corner}, rp::MapCollider{});
    for (const rp::ObjectPrefabs& objects : {scenery_objects(), brazier_objects(), treasure_objects(),
                                             footing_objects(), foe_objects(), rp::ObjectPrefabs{{"Start", Start{}}}}) {
        rp::spawn_objects(world, map, objects);
    }
    spawn_hero(world, cave.arrival ? *cave.arrival : Arrival{world.get<rp::Transform>(world.single<Start>())});
    world.spawn(rp::Camera{.follow = world.single<Hero>(),
                           .lag = 0.12f,
                           .dead_zone = {16, 24},
                           .offset = {0, 10},
                           .bounds = rp::MapView{world}.bounds()});
}

void leave_room(rp::World& world, rp::Handle<Hero> hero, const rp::Transform& at, const rp::Body& body,
                const rp::Platformer& platformer) {
    if (rp::MapView{world}.bounds().contains(at.position)) return;
    for (const rp::Level& room : world.assets().get(assets::caves).levels) {
        if (!room.bounds.contains(at.position - room.position)) continue;
        world.send(rp::FadeIn{.seconds = 0.25f, .color = ink});
        return world.go_to(Cave{room.name, Arrival{at, body, platformer}});
    }
    world.send(HeroHurt{}, {.to = hero});
}

void patrol(const rp::World& world, Patrol& patrol, rp::Transform& at) {
    if (!patrol.from) patrol.from = at.position;
    const float turns = static_cast<float>(world.now()) * world.dt() / patrol.seconds;
    at.position = rp::lerp(*patrol.from, patrol.to, (1 - rp::cos(2 * rp::pi * turns)) / 2);
}

bool is_out_of_rock(const rp::World& world, const Hero&, const rp::Transform& at) {
    const rp::MapView map{world};
    return !map.has(map.cell_at(at.position), "rock");
}

} // namespace

rp::Prefab<rp::TileMap, rp::NormalMap, rp::ShadowCaster> map_of(const std::string& room) {
    rp::TileMap map{.map = assets::caves,
                    .level = room,
                    .solid_values = {"rock", "one_way"},
                    .value_shapes = {{"rise", {{0, 1}, {1, 0}, {1, 1}}}, {"descent", {{0, 0}, {1, 1}, {0, 1}}}}};
    // The distant pillars go between its background colour and its tiles.
    map.set_sprite_layer(0, -1);
    return rp::Prefab{map, rp::NormalMap{assets::normals::tiles}, rp::ShadowCaster{.depth = 26}};
}

void add_rooms(rp::Rules& cave) {
    cave.on_enter(enter_room)
        .each(patrol)
        .each(leave_room, {.stage = rp::Stage::late})
        .system([](rp::World& world) { ++world.get<Journey>().ticks; })
        .invariant("the hero is not inside the rock", is_out_of_rock);
}

} // namespace caverns
