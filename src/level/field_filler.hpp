#pragma once

#include <reprise/core/detail/type_info.hpp>
#include <reprise/level/level.hpp>
#include <reprise/world/entity.hpp>

#include <map>
#include <string_view>

namespace reprise {
class World;
}

namespace reprise::detail {

/// An object and its level, with its entity if the scene has one.
struct SpawnedObject {
    const LevelObject* object = nullptr;
    const Level* level = nullptr;
    Entity entity{};
};

/// Turns properties into values of any described type.
struct FieldFiller {
    const World& world;
    /// The whole asset, to whose other levels a reference may lead.
    const Level& project;
    /// The one that is being spawned.
    const Level& level;
    /// From the level's pixels to the scene's.
    Vec2 shift{};
    /// Those of `level`, by id.
    std::map<std::string_view, SpawnedObject> objects{};

    /// Leaves `value` alone if the property is empty. Throws an `Error` with only the cause if it does not fit.
    void fill(const Property& property, const TypeInfo& type, void* value) const;
};

/// The field of a struct with that name, as `same_name` compares them; or null.
const Field* find_field(const TypeInfo& type, std::string_view name);

} // namespace reprise::detail
