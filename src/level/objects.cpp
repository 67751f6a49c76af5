#include <reprise/assets/assets.hpp>
#include <reprise/components/sprite.hpp>
#include <reprise/level/objects.hpp>
#include <reprise/level/tile_map.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "level/field_filler.hpp"
#include "level/property_values.hpp"
#include "level/queries.hpp"
#include "world/internal.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace reprise {
namespace detail {
namespace {

/// Around the object's centre, before it is turned.
Shape shape_of(const LevelObject& object, const CellGrid& grid) {
    const bool skewed = grid.orientation == Orientation::isometric || grid.orientation == Orientation::oblique;
    const bool upright = !skewed || object.shape == ObjectShape::tile || object.shape == ObjectShape::text;
    const bool is_drawn = object.shape == ObjectShape::polygon || object.shape == ObjectShape::polyline;
    if (!is_drawn && Rect::at({}, object.size).empty()) return Circle{1};
    if (upright && object.shape == ObjectShape::capsule) return Capsule{object.size};
    if (upright && object.shape == ObjectShape::ellipse && object.size.x == object.size.y)
        return Circle{object.size.x / 2};
    if (upright && !is_drawn && object.shape != ObjectShape::ellipse) return Box{object.size};

    std::vector<Vec2> points = object.outline;
    for (Vec2& point : points) point = rotated(point - object.center, -object.rotation);
    if (object.shape == ObjectShape::polyline) return Chain{std::move(points)};
    return Polygon{std::move(points)};
}

/// Whether a value is an `Entity`, or a list or optional of them.
bool holds_entities(const TypeInfo& type) {
    return type.name == type_of<Entity>().name || (type.element && holds_entities(*type.element));
}

class ObjectSpawner {
public:
    ObjectSpawner(World& world, Entity tile_map)
        : world_(world), map_(world, tile_map), level_(map_.level()),
          filler_{world, map_.component().map ? world.assets().get(map_.component().map) : level_, level_,
                  map_.position()} {}

    std::vector<Entity> spawn(const ObjectPrefabs& prefabs) {
        // All exist before any is filled, so that references can lead forward.
        std::vector<SpawnedObject> spawned;
        std::vector<Color> layer_tints;
        for (const LevelLayer& layer : level_.layers) {
            for (const LevelObject& object : layer.objects) {
                const auto prefab = std::find_if(prefabs.begin(), prefabs.end(), [&](const ObjectPrefab& candidate) {
                    return same_name(candidate.type(), object.type);
                });
                if (prefab != prefabs.end()) spawned.push_back({&object, &level_, prefab->spawn(world_)});
                filler_.objects.emplace(object.id,
                                        prefab != prefabs.end() ? spawned.back() : SpawnedObject{&object, &level_});
            }
            layer_tints.resize(spawned.size(), layer.tint.faded(layer.opacity));
        }

        std::vector<Entity> entities;
        try {
            for (const auto& [object, level, entity] : spawned) {
                place(*object, entity, layer_tints[entities.size()]);
                for (const Property& property : object->properties.all) apply(*object, entity, property);
                entities.push_back(entity);
            }
            if (level_.editor == LevelEditor::ldtk) link_other_levels();
        } catch (const Error&) {
            for (const SpawnedObject& made : spawned) world_.destroy(made.entity);
            throw;
        }
        return entities;
    }

private:
    /// Fills the handles that lead here from the levels that were spawned before.
    void link_other_levels() {
        const auto leads_here = [&](const Property& property) { return refers_to_this_level(property); };
        std::map<std::string_view, const LevelObject*> referrers;
        for (const Level& other : filler_.project.levels) {
            if (&other == &level_) continue;
            for (const LevelLayer& layer : other.layers)
                for (const LevelObject& object : layer.objects)
                    if (std::ranges::any_of(object.properties.all, leads_here)) referrers.emplace(object.id, &object);
        }
        if (referrers.empty()) return;

        std::vector<std::pair<Entity, const LevelObject*>> present;
        std::as_const(world_).each([&](Entity entity, const MapObject& object) {
            if (const auto found = referrers.find(object.id); found != referrers.end())
                present.emplace_back(entity, found->second);
        });
        for (const auto& [entity, object] : present)
            for (const Property& property : object->properties.all) {
                if (!leads_here(property)) continue;
                for (const FieldTarget& target : targets_of(entity, property))
                    if (holds_entities(*target.type)) filler_.fill(property, *target.type, target.value);
            }
    }

    bool refers_to_this_level(const Property& property) const {
        if (property.kind == PropertyKind::object) return filler_.objects.contains(property.text);
        return std::ranges::any_of(property.items, [&](const Property& item) { return refers_to_this_level(item); });
    }

    void place(const LevelObject& object, Entity entity, Color layer_tint) {
        world_.get<MapObject>(entity) = {object.id, object.name, object.size};
        auto& transform = world_.get<Transform>(entity);
        transform.position += object.center + filler_.shift;
        transform.rotation += object.rotation;
        if (auto* collider = world_.try_get<Collider>(entity); collider && collider->shape == Shape{object_shape})
            collider->shape = shape_of(object, level_.grid);
        if (auto* sprite = world_.try_get<Sprite>(entity);
            sprite && !sprite->image && !sprite->sheet && sprite->size == Vec2{})
            take_picture(object, layer_tint, *sprite);
    }

    void take_picture(const LevelObject& object, Color layer_tint, Sprite& sprite) const {
        const TileKind* kind = level_.kind_of(object.tile);
        sprite.image = kind ? kind->image : object.image;
        sprite.source = kind ? kind->source : object.image_source;
        sprite.size = object.image ? object.image_area.size() : object.size;
        if (object.image) sprite.origin -= (object.image_area.center() - object.center) / sprite.size;
        if (kind) sprite.origin -= level_.tileset_of(object.tile)->tileset->offset / kind->source.size();
        sprite.flip_x = object.tile.flips & Tile::flip_x;
        sprite.flip_y = object.tile.flips & Tile::flip_y;
        sprite.tint = sprite.tint * layer_tint.faded(object.opacity);
        sprite.visible = sprite.visible && object.visible;
    }

    /// A component, or a field of one, that a property may be meant for.
    struct FieldTarget {
        std::string name;
        const TypeInfo* type;
        void* value;
        bool is_built_in;
    };

    std::vector<FieldTarget> targets_of(Entity entity, const Property& property) const {
        const std::string_view name = property.name;
        const std::size_t dot = name.find('.');
        const bool qualified = dot != std::string_view::npos;
        std::vector<FieldTarget> targets;
        for (const TypeInfo* component : components_of(world_, entity)) {
            const TypeInfo& type = *component;
            void* value = find_component(world_, entity, type);
            if (&type == &type_of<MapObject>() || (qualified && !same_name(name.substr(0, dot), type.short_name)))
                continue;
            const bool is_built_in = type.name == fmt::format("reprise::{}", type.short_name);
            if (property.kind == PropertyKind::group && same_name(name, type.short_name))
                return {{std::string(type.short_name), &type, value, is_built_in}};
            if (const Field* field = find_field(type, qualified ? name.substr(dot + 1) : name))
                targets.push_back({fmt::format("{}::{}", type.short_name, field->name), field->type,
                                   advanced(value, field->offset), is_built_in});
        }
        // A game's `size` or `layer` is not meant for its Sprite too.
        if (!std::ranges::all_of(targets, &FieldTarget::is_built_in))
            std::erase_if(targets, [](const FieldTarget& target) { return target.is_built_in; });
        std::ranges::stable_sort(targets, {}, &FieldTarget::name);
        return targets;
    }

    std::string where(const LevelObject& object, const Property& property) const {
        const std::string level = level_.editor == LevelEditor::ldtk ? fmt::format("level \"{}\": ", level_.name) : "";
        const std::string name = object.name.empty() ? "" : fmt::format(" \"{}\"", object.name);
        return fmt::format("{}: {}object {}{} of class {}: property \"{}\"", level_.file, level, object.id, name,
                           object.type, property.name);
    }

    void apply(const LevelObject& object, Entity entity, const Property& property) {
        const std::vector<FieldTarget> targets = targets_of(entity, property);
        if (targets.empty()) warn_of_unused(object, entity, property);
        for (const FieldTarget& target : targets) {
            try {
                filler_.fill(property, *target.type, target.value);
            } catch (const Error& error) {
                fail("{} does not fit {}: {}", where(object, property), target.name, error.what());
            }
        }
    }

    void warn_of_unused(const LevelObject& object, Entity entity, const Property& property) {
        // What a tile says of itself, and LDtk's tags, are usually for other readers.
        const TileKind* kind = level_.kind_of(object.tile);
        if ((kind && kind->properties.find(property.name)) || property.name == "tags") return;
        if (!warned_.emplace(object.type, property.name).second) return;
        std::vector<std::string> known;
        for (const TypeInfo* component : components_of(world_, entity))
            for (const Field& field : component->fields) known.emplace_back(field.name);
        std::sort(known.begin(), known.end());
        detail::internals(world_.assets())
            .warn(fmt::format("{} fills no field{}", where(object, property), nearest_hint(property.name, known)));
    }

    World& world_;
    /// Spawning may move the component, so only its level and position are used.
    MapView map_;
    const Level& level_;
    FieldFiller filler_;
    std::set<std::pair<std::string, std::string>> warned_;
};

} // namespace
} // namespace detail

std::vector<Entity> spawn_objects(World& world, Entity tile_map, const ObjectPrefabs& prefabs) {
    std::vector<Entity> entities = detail::ObjectSpawner(world, tile_map).spawn(prefabs);
    std::vector<std::string>& hidden = world.get<TileMap>(tile_map).hidden_objects;
    for (const ObjectPrefab& prefab : prefabs)
        if (std::find(hidden.begin(), hidden.end(), prefab.type()) == hidden.end()) hidden.push_back(prefab.type());
    return entities;
}

} // namespace reprise
