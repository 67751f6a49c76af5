// A save from before the caves had the engine's lights gets those, with the relief and the shadows that go with them.
#include "caverns.hpp"

namespace caverns {
namespace {

template <class... Components>
void copy(rp::World& world, rp::Entity from, rp::Entity to) {
    ((world.has<Components>(from) ? world.add(to, world.get<const Components>(from)) : void()), ...);
}

void relight_rock(rp::World& world, rp::Handle<rp::TileMap> map) {
    const rp::Entity model = world.spawn(map_of({}));
    copy<rp::NormalMap, rp::ShadowCaster>(world, model, map);
    world.destroy(model);
    give_pillars_relief(world);
}

void relight_hero(rp::World& world, rp::Handle<Hero> hero) {
    world.add(hero, rp::NormalMap{assets::normals::miner});
    world.add(hero, miners_lamp);
}

void relight_objects(rp::World& world) {
    const rp::Level& room = world.assets().get(assets::caves).level(world.get<Cave>().room);
    for (const rp::ObjectPrefabs& prefabs :
         {scenery_objects(), brazier_objects(), treasure_objects(), footing_objects(), foe_objects()}) {
        for (const rp::ObjectPrefab& prefab : prefabs) {
            const rp::Entity model = prefab.spawn(world);
            world.each([&](rp::Entity entity, const rp::MapObject& object) {
                const rp::LevelObject* placed = room.find_object(object.id);
                if (placed && placed->type == prefab.type())
                    copy<rp::PointLight, Flicker, rp::NormalMap, rp::Unlit>(world, model, entity);
            });
            world.destroy(model);
        }
    }
}

} // namespace

void add_migrations(rp::Game& game) {
    game.migrations()
        .renamed<rp::PointLight>("caverns::Light")
        .dropped<rp::PointLight>("flicker")
        .each(1, relight_rock)
        .each(1, relight_hero)
        .scene<Cave>(1, relight_objects);
}

} // namespace caverns
