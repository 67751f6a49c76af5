#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/world/world.hpp>

#include <functional>
#include <string>
#include <vector>

namespace reprise {

/// Tells which of a level's objects an entity came from; `Level::find_object` has the rest.
struct MapObject {
    std::string id{};
    std::string name{};
    Vec2 size{};
};

/// As the type of a field, takes a reference to an object whose level need not be in the scene: where a door leads.
struct MapReference {
    /// As `TileMap::level` takes it.
    std::string level{};
    /// Its `MapObject::id`; empty if the reference is.
    std::string id{};
    /// In the pixels of its own level.
    Vec2 center{};
};

/// As the shape of a prefab's `Collider`, stands for the shape of each object: a trigger drawn in the editor.
inline constexpr Box object_shape{{0, 0}};

/// What the objects of one class become: components and prefabs, as for `World::spawn`.
class ObjectPrefab {
public:
    /// Keeps a copy of the parts.
    template <class... Parts>
    ObjectPrefab(std::string class_name, Parts... parts)
        : type_(std::move(class_name)), spawn_([... parts = std::move(parts)](World& world) -> Entity {
              return world.spawn(MapObject{}, Transform{}, parts...);
          }) {}

    /// The class that it is for.
    const std::string& type() const { return type_; }
    /// Spawns the parts as they are, with no object to fill them in.
    Entity spawn(World& world) const { return spawn_(world); }

private:
    std::string type_;
    std::function<Entity(World&)> spawn_;
};

/// A game's classes, bound once:
///
///     const rp::ObjectPrefabs prefabs{{"Bat", bat}, {"Door", Door{}, rp::Sprite{}}};
using ObjectPrefabs = std::vector<ObjectPrefab>;

/// Spawns an entity at the centre of each object whose class is bound, in the level of the entity `tile_map`, and
/// returns them in the file's order. Each property fills the field of that name; docs/levels.md has the rules.
/// A value that does not fit its field throws an `Error` that names map, object and property, and nothing is spawned.
std::vector<Entity> spawn_objects(World& world, Entity tile_map, const ObjectPrefabs& prefabs);

} // namespace reprise
