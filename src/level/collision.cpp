// Keeps the `TileCollider` of each map that has a `MapCollider`. That collider is state, and so is what it was traced
// from, so a restore brings back both and nothing is traced again. An edit is found by comparing the map's blocks with
// that copy.
#include <reprise/assets/assets.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/physics/body.hpp>
#include <reprise/world/rules.hpp>

#include "level/chunk_tracer.hpp"
#include "level/internal.hpp"

#include <memory>
#include <utility>

namespace reprise {
namespace detail {

/// The last trace. Files lack it, so a level that has been patched since a save is traced afresh.
struct TraceResult {
    std::uint64_t settings = 0, revision = 0;
    std::uint32_t asset_revision = 0;
    std::shared_ptr<const ChunkTracer> tracer{};
    physics::EdgeChunks chunks{};
};

struct TraceSource {
    std::uint64_t settings = 0; ///< a digest of all but the cells
    std::uint64_t revision = 0;
    std::vector<ChangedCells> layers{};
    /// It names what it was made from, so it need never be reset; a snapshot keeps it along with the rest.
    Cache<TraceResult> result{};
};

/// A component beside the `TileCollider`.
struct TracedMap {
    Shared<TraceSource> source{};
};

namespace {

/// Whether the result is what the source's cells give with the level as it is now.
bool holds(const TraceSource& source, std::uint32_t asset_revision) {
    const TraceResult& result = source.result.value;
    return result.tracer && result.settings == source.settings && result.revision == source.revision &&
           result.asset_revision == asset_revision;
}

/// Traces as little as what is known allows.
TraceResult trace(const World& world, Entity entity, const TraceSource& source, std::uint64_t settings) {
    const TileMap& map = world.get<TileMap>(entity);
    const MapView view(world.assets(), map);
    TraceResult result{settings, map.revision, world.assets().revision(map.map.id)};
    // A checkpoint that came from a file has no result, but the run that restores it may have.
    for (const TraceSource* known : {&source, world.get<MapCollider>(entity).made_from.value.get()}) {
        if (!known || known->settings != settings || !holds(*known, result.asset_revision)) continue;
        result.tracer = known->result.value.tracer;
        result.chunks = known->result.value.chunks;
        result.tracer->trace_changes(view, known->layers, result.chunks);
        return result;
    }
    physics::check(world.get<Physics>());
    result.tracer = std::make_shared<ChunkTracer>(view, world.get<Physics>().pixels_per_meter);
    const auto* loaded = world.try_get<physics::TileCollider>(entity);
    // With no asset, nothing can have been patched since a save.
    if (source.settings == settings && !map.map && loaded && loaded->layout == result.tracer->layout()) {
        result.chunks = loaded->chunks;
        result.tracer->trace_changes(view, source.layers, result.chunks);
    } else {
        result.chunks = result.tracer->trace_all(view);
    }
    return result;
}

void update_map_collider(World& world, Entity entity, const TileMap& map, const MapCollider& collider) {
    const World& seen = world;
    const auto* last = seen.try_get<TracedMap>(entity);
    Shared<TraceSource> source = last ? last->source : Shared<TraceSource>{};
    const std::uint64_t settings = digest_of_settings(map, seen.get<Physics>().pixels_per_meter);
    const bool edited = source->settings != settings || source->revision != map.revision;
    if (edited || !holds(*source, seen.assets().revision(map.map.id))) {
        // A run that has only lost its result must keep the state of one that has not.
        // But a load may have moved the changed tiles to other layers or ids, and that leaves the revision as it was.
        TraceSource next{settings, map.revision};
        if (edited || has_other_tiles(map, source->layers))
            for (const LayerChanges& layer : map.changes) next.layers.push_back(layer.cells);
        else
            next.layers = source->layers;
        next.result.value = trace(seen, entity, *source, settings);
        world.get<MapCollider>(entity).made_from.value = std::make_shared<TraceSource>(next);
        source = Shared{std::move(next)};
        // Release 0.1 kept the outlines there, and its saves still have them.
        if (!last) world.remove<Colliders>(entity);
        world.add(entity, TracedMap{source});
    }

    const TraceResult& result = source->result.value;
    const physics::EdgeMaterial surface{collider.layers, collider.mask, collider.friction, collider.bounce};
    const auto* terrain = seen.try_get<physics::TileCollider>(entity);
    if (terrain && terrain->material == surface && terrain->layout == result.tracer->layout() &&
        terrain->chunks.regions.is(result.chunks.regions)) {
        return;
    }
    world.add(entity, physics::TileCollider{surface, result.tracer->layout(), result.chunks});
}

/// Removes the `TileCollider` once the entity has lost its map or its `MapCollider`.
void remove_map_collider(World& world, Entity entity, const TracedMap&, const TileMap* map,
                         const MapCollider* collider) {
    if (map && collider) return;
    world.remove<TracedMap>(entity);
    world.remove<physics::TileCollider>(entity);
}

} // namespace

void add_level_rules(Rulebook& book) {
    constexpr RuleOptions before_the_solver{.priority = 100, .stage = Stage::physics};
    book.everywhere().each(&update_map_collider, before_the_solver).each(&remove_map_collider, before_the_solver);
    book.everywhere().draw([map_renderer = MapRenderer()](const World& world, Canvas& canvas) mutable {
        world.each([&](Entity entity, const TileMap& map, const Transform* transform) {
            const Vec2 position = transform ? canvas.interpolated(entity, *transform).position : Vec2{};
            map_renderer.draw(canvas, MapView(world.assets(), map, position));
        });
    });
}

} // namespace detail

std::vector<SolidOutline> solid_outlines(const MapView& map) {
    detail::check_solid_values(map);
    detail::SolidMerger merger(map.grid());
    const auto add = [&](const detail::SolidShape& shape) { merger.add(shape); };
    for (int index = 0; index < map.layer_count(); ++index) {
        detail::each_solid_of_cells(map, index, detail::every_cell, add);
        detail::each_solid_of_objects(map, index, add);
    }
    return merger.finish();
}

} // namespace reprise
