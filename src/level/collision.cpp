#include <reprise/assets/assets.hpp>
#include <reprise/level/collision.hpp>
#include <reprise/world/world.hpp>

#include "assets/document.hpp"
#include "components/geometry.hpp"
#include "core/fail.hpp"
#include "level/limits.hpp"
#include "level/names.hpp"
#include "level/placing.hpp"
#include "level/queries.hpp"
#include "level/rules.hpp"
#include "level/union.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reprise {
namespace detail {
namespace {

/// Shapes drawn by hand miss their tile's edge by a fraction of a pixel, which would leave a crack to the next tile.
float snap_to_edges(float place, float length) {
    constexpr float reach = 0.5f;
    if (std::abs(place) < reach) return 0;
    return std::abs(place - length) < reach ? length : place;
}

class SolidGatherer {
public:
    explicit SolidGatherer(const MapView& map) : map_(map), blocks_(cell_side()), ledges_(cell_side()) {}

    std::vector<SolidOutline> gather() {
        for (const std::string& name : map_.component().solid_values) expect_value(name);
        for (const ValueShape& shape : map_.component().value_shapes) expect_value(shape.value);
        for (index_ = 0; index_ < map_.layer_count(); ++index_) {
            if (!flag(layer().properties, "solid", true)) continue;
            for (const Vec2i cell : filled_cells()) add_cell(cell);
            for (const LevelObject& object : layer().objects) add_object(object);
        }
        for (Chain& chain : blocks_.outlines(false)) found_.push_back({std::move(chain), false});
        for (Chain& chain : ledges_.outlines(true)) found_.push_back({std::move(chain), true});
        return std::move(found_);
    }

private:
    float cell_side() const { return static_cast<float>(std::max(map_.grid().cell_size.x, map_.grid().cell_size.y)); }
    const LevelLayer& layer() const { return map_.layer(index_); }

    /// A misspelt value would only let bodies fall through.
    void expect_value(const std::string& name) const {
        std::vector<std::string> known;
        for (const LevelLayer& source : map_.level().layers)
            for (const GridValue& meaning : source.legend) {
                if (same_name(name, meaning.name)) return;
                if (!meaning.name.empty()) known.push_back(meaning.name);
            }
        if (!known.empty() && !parse_number(name))
            fail("{}: no IntGrid value named \"{}\"{}", map_.level().file, name, nearest_hint(name, known));
    }

    bool flag(const Properties& properties, std::string_view name, bool fallback) const {
        try {
            return properties.flag(name, fallback);
        } catch (const Error& error) {
            fail("{}: layer \"{}\": {}", map_.level().file, layer().name, error.what());
        }
    }
    bool is_one_way(const Properties& properties) const {
        return flag(properties, "one_way", flag(layer().properties, "one_way", false));
    }

    std::vector<Vec2i> filled_cells() const {
        constexpr CellArea everywhere{-2 * max_level_side, -2 * max_level_side, 4 * max_level_side, 4 * max_level_side};
        std::vector<Vec2i> cells;
        each_cell_in(layer().tiles, everywhere, [&](Vec2i cell, Tile tile) {
            if (tile) cells.push_back(cell);
        });
        each_cell_in(layer().values, everywhere, [&](Vec2i cell, int value) {
            if (value != 0) cells.push_back(cell);
        });
        if (index_ < std::ssize(map_.component().changes))
            each_cell_in(map_.component().changes[index_].cells, everywhere, [&](Vec2i cell, const CellChange& change) {
                if (change.replaced) cells.push_back(cell);
            });
        for (const LooseTile& loose : layer().loose_tiles) cells.push_back(loose.cell);
        std::sort(cells.begin(), cells.end());
        cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
        return cells;
    }

    void add_cell(Vec2i cell) {
        if (has_solid_value(map_, index_, cell)) add_value(cell, map_.value(cell, index_));
        each_tile_at(map_, index_, cell, [&](Tile tile, Vec2 shift) {
            const TileKind* kind = map_.level().kind_of(tile);
            if (kind && !flag(kind->properties, "solid", true)) return;
            const bool one_way = kind && is_one_way(kind->properties);
            if (kind && !kind->shapes.empty()) {
                const Tileset& tileset = *map_.level().tileset_of(tile)->tileset;
                TilePlace place = place_on_cell(tileset, kind->source.size(), tile.flips, layer().grid);
                place.corner += layer().grid.foot_of(cell) + shift + layer().offset;
                add_shapes(*kind, place, one_way);
            } else if (one_way || is_solid_tile(map_, index_, tile)) {
                add_whole_cell(cell, one_way);
            }
        });
    }

    void add_value(Vec2i cell, int value) {
        const GridValue* meaning = meaning_of(layer(), value);
        const ValueShape* shape = shape_of_value(map_, index_, value);
        const bool one_way = (shape && shape->one_way) || (meaning && same_name(meaning->name, "one_way"));
        if (!shape || shape->outline.empty()) return add_whole_cell(cell, one_way);
        const Rect box = layer().grid.bounds_of({cell.x, cell.y, 1, 1});
        std::vector<Vec2> corners = shape->outline;
        for (Vec2& corner : corners) corner = box.position() + corner * box.size() + layer().offset;
        add(ObjectShape::polygon, corners, one_way);
    }

    void add_whole_cell(Vec2i cell, bool one_way) {
        std::vector<Vec2> corners = layer().grid.corners_of(cell);
        for (Vec2& corner : corners) corner += layer().offset;
        add(ObjectShape::polygon, corners, one_way);
    }

    void add_shapes(const TileKind& kind, const TilePlace& place, bool one_way) {
        const Vec2 size = kind.source.size();
        for (const LevelObject& shape : kind.shapes) {
            if (!flag(shape.properties, "solid", true)) continue;
            std::vector<Vec2> points = shape.outline;
            for (Vec2& point : points)
                point = place.at(Vec2{snap_to_edges(point.x, size.x), snap_to_edges(point.y, size.y)} / size);
            add(shape.shape, points, flag(shape.properties, "one_way", one_way));
        }
    }

    void add_object(const LevelObject& object) {
        if (is_hidden_class(map_.component(), object)) return;
        const bool one_way = is_one_way(object.properties);
        const TileKind* kind = map_.level().kind_of(object.tile);
        const bool has_shapes = kind && !kind->shapes.empty();
        const bool usually =
            has_shapes || one_way || same_name(object.type, "solid") || flag(layer().properties, "solid", false);
        if (!flag(object.properties, "solid", usually)) return;
        if (has_shapes)
            add_shapes(*kind, place_object(*map_.level().tileset_of(object.tile)->tileset, kind->source.size(), object),
                       one_way);
        else
            add(object.shape, object.outline, one_way);
    }

    void add(ObjectShape shape, const std::vector<Vec2>& points, bool one_way) {
        if (shape != ObjectShape::polyline)
            (one_way ? ledges_ : blocks_).add(points);
        else if (detail::bounds_of(points).size() != Vec2{})
            found_.push_back({{points}, one_way});
    }

    const MapView& map_;
    int index_ = 0;
    PolygonUnion blocks_, ledges_;
    std::vector<SolidOutline> found_;
};

std::uint64_t digest_of(const Assets& assets, const TileMap& map, const MapCollider& surface) {
    std::uint64_t digest = 1;
    const auto mix = [&](auto... values) { mix_into(digest, values...); };
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    mix(map.map.id, assets.revision(map.map.id), asset_id(map.level), map.revision, map.tile_size.x, map.tile_size.y);
    mix(surface.layers, surface.mask, bits(surface.friction), bits(surface.bounce));
    if (const std::optional<CellGrid>& grid = map.grid)
        mix(grid->orientation, grid->cell_size.x, grid->cell_size.y, grid->stagger_columns, grid->stagger_even,
            grid->hex_side, grid->skew.x, grid->skew.y, bits(grid->origin.x), bits(grid->origin.y));
    for (const ValueShape& shape : map.value_shapes) {
        mix(asset_id(shape.value), shape.one_way);
        for (const Vec2 corner : shape.outline) mix(bits(corner.x), bits(corner.y));
    }
    for (const std::uint32_t id : map.solid_tiles) mix(id);
    for (const std::string& name : map.solid_values) mix(asset_id(name));
    for (const std::string& name : map.hidden_objects) mix(asset_id(name));
    return digest;
}

} // namespace

void update_map_collider(World& world, Entity entity, const TileMap& map, MapCollider& surface) {
    const std::uint64_t digest = digest_of(world.assets(), map, surface);
    if (digest == surface.made_from.value) return;
    surface.made_from.value = digest;

    Colliders colliders;
    for (SolidOutline& outline : solid_outlines(MapView(world.assets(), map)))
        colliders.list.push_back({.shape = std::move(outline.chain),
                                  .one_way = outline.one_way,
                                  .layers = surface.layers,
                                  .mask = surface.mask,
                                  .friction = surface.friction,
                                  .bounce = surface.bounce});
    // After a load the digest is gone but the colliders are right, and the run must go on as if nothing had happened.
    const Colliders* old = world.try_get<Colliders>(entity);
    if (!old || old->list != colliders.list) world.add(entity, std::move(colliders));
}

} // namespace detail

std::vector<SolidOutline> solid_outlines(const MapView& map) { return detail::SolidGatherer(map).gather(); }

} // namespace reprise
