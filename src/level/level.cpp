#include <reprise/level/level.hpp>

#include "core/internal.hpp"
#include "level/limits.hpp"
#include "level/property_values.hpp"
#include "level/queries.hpp"

#include <algorithm>
#include <set>

namespace reprise {
namespace {

bool is_called(const Level& level, std::string_view name) {
    if (name == level.name) return true;
    const std::size_t slash = level.world.size();
    return name.starts_with(level.world) && name.size() > slash && name[slash] == '/' &&
           name.substr(slash + 1) == level.name;
}

std::vector<Vec2i> cells_along(const Level& level, const std::vector<Vec2>& points) {
    const float stride = static_cast<float>(std::min(level.grid.cell_size.x, level.grid.cell_size.y)) / 8;
    const Rect box = level.bounds.grown(1);
    std::set<Vec2i> passed;
    for (std::size_t end = 1; end < points.size(); ++end) {
        const Vec2 a = points[end - 1], b = points[end];
        const auto [enters, leaves] = detail::clip_segment(a, b, box.position(), box.position() + box.size());
        const double first = std::min(enters, 1.0);
        const Vec2 from = detail::point_between(a, b, first), to = detail::point_between(a, b, std::max(first, leaves));
        const int steps = static_cast<int>(std::min(distance(from, to) / stride, 8.f * detail::max_level_side)) + 1;
        for (int step = 0; step <= steps; ++step) {
            const Vec2i cell = level.grid.cell_at(lerp(from, to, static_cast<float>(step) / steps));
            if (level.area.contains(cell)) passed.insert(cell);
        }
    }
    return {passed.begin(), passed.end()};
}

} // namespace

namespace detail {

bool encloses(std::span<const Vec2> outline, double x, double y) {
    bool inside = false;
    for (std::size_t index = 0; index < outline.size(); ++index) {
        const Vec2 a = outline[index], b = outline[(index + 1) % outline.size()];
        if ((a.y <= y) == (b.y <= y)) continue;
        if (x < a.x + (y - a.y) / (double{b.y} - a.y) * (double{b.x} - a.x)) inside = !inside;
    }
    return inside;
}

std::pair<double, double> clip_segment(Vec2 from, Vec2 to, Vec2 low, Vec2 high) {
    double enters = 0, leaves = 1;
    for (float Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        const double start = from.*axis, along = to.*axis - start;
        if (along == 0) continue;
        const double at_low = (low.*axis - start) / along, at_high = (high.*axis - start) / along;
        enters = std::max(enters, std::min(at_low, at_high));
        leaves = std::min(leaves, std::max(at_low, at_high));
    }
    return {enters, leaves};
}

Vec2 point_between(Vec2 from, Vec2 to, double fraction) {
    return {static_cast<float>(from.x + (double{to.x} - from.x) * fraction),
            static_cast<float>(from.y + (double{to.y} - from.y) * fraction)};
}

Vec2i layer_cell(const CellGrid& grid, const LevelLayer& layer, Vec2i cell) {
    return layer.grid.cell_size == grid.cell_size ? cell : layer.grid.cell_at(grid.center_of(cell));
}

std::span<const LooseTile> loose_tiles_between(const LevelLayer& layer, Vec2i first, Vec2i last) {
    const auto begin = std::partition_point(layer.loose_tiles.begin(), layer.loose_tiles.end(),
                                            [&](const LooseTile& loose) { return loose.cell < first; });
    return {begin, std::partition_point(begin, layer.loose_tiles.end(),
                                        [&](const LooseTile& loose) { return !(last < loose.cell); })};
}

bool tile_has(const Level& level, const LevelLayer& layer, Tile tile, std::string_view property, bool fallback) {
    const TileKind* kind = level.kind_of(tile);
    if (!kind) return fallback;
    try {
        return kind->properties.flag(property, layer.properties.flag(property, fallback));
    } catch (const Error& error) {
        const LevelTileset& owner = *level.tileset_of(tile);
        fail("{}: tile {} of tileset \"{}\" on layer \"{}\": {}", level.file, tile.id - owner.first_id,
             owner.tileset->name, layer.name, error.what());
    }
}

const GridValue* meaning_of(const LevelLayer& layer, int value) {
    for (const GridValue& meaning : layer.legend)
        if (meaning.value == value) return &meaning;
    return nullptr;
}

bool layer_has(const Level& level, const LevelLayer& layer, Vec2i cell, std::string_view property) {
    if (tile_has(level, layer, layer.tiles.at(cell), property)) return true;
    for (const LooseTile& loose : loose_tiles_between(layer, cell, cell))
        if (tile_has(level, layer, loose.tile, property)) return true;
    const GridValue* meaning = meaning_of(layer, layer.values.at(cell));
    return meaning && same_name(meaning->name, property);
}

} // namespace detail

Rect LevelObject::bounds() const { return detail::bounds_of(outline); }

bool LevelObject::contains(Vec2 pixel) const {
    return shape != ObjectShape::polyline && detail::encloses(outline, pixel);
}

const Level& Level::level(std::string_view level_name) const {
    if (levels.empty() && (level_name.empty() || level_name == name)) return *this;
    for (const Level& candidate : levels)
        if (level_name.empty() || is_called(candidate, level_name)) return candidate;
    fail("{}: no level named \"{}\"{}", file, level_name,
         levels.empty() ? "; it is a single map" : nearest_hint(level_name, levels, &Level::name));
}

int Level::layer_index(std::string_view layer_name) const {
    for (const LevelLayer& candidate : layers)
        if (candidate.name == layer_name) return static_cast<int>(&candidate - layers.data());
    fail("{}: no layer named \"{}\"{}", file, layer_name, nearest_hint(layer_name, layers, &LevelLayer::name));
}

const LevelLayer& Level::layer(std::string_view layer_name) const { return layers[layer_index(layer_name)]; }

const LevelTileset* Level::tileset_of(Tile tile) const {
    const auto after = std::partition_point(tilesets.begin(), tilesets.end(),
                                            [&](const LevelTileset& set) { return set.first_id <= tile.id; });
    return after == tilesets.begin() ? nullptr : &after[-1];
}

const TileKind* Level::kind_of(Tile tile) const {
    const LevelTileset* owner = tileset_of(tile);
    if (!owner || tile.id - owner->first_id >= owner->tileset->tiles.size()) return nullptr;
    const TileKind& kind = owner->tileset->tiles[tile.id - owner->first_id];
    return kind.source.empty() ? nullptr : &kind;
}

std::vector<const LevelObject*> Level::objects(std::string_view class_name) const {
    std::vector<const LevelObject*> found;
    for (const LevelLayer& holder : layers)
        for (const LevelObject& object : holder.objects)
            if (detail::same_name(object.type, class_name)) found.push_back(&object);
    return found;
}

const LevelObject* Level::find_object(std::string_view id) const {
    for (const LevelLayer& holder : layers)
        for (const LevelObject& object : holder.objects)
            if (object.id == id) return &object;
    for (const Level& part : levels)
        if (const LevelObject* object = part.find_object(id)) return object;
    return nullptr;
}

const Level* Level::level_with(std::string_view object_id) const {
    for (const Level& part : levels)
        if (part.find_object(object_id)) return &part;
    return levels.empty() && find_object(object_id) ? this : nullptr;
}

std::vector<Vec2i> Level::cells_of(const LevelObject& object) const {
    const Rect box = object.bounds();
    if (box.size() == Vec2{}) return cells_along(*this, {object.position, object.position});
    if (object.shape == ObjectShape::polyline) return cells_along(*this, object.outline);

    const CellArea near = grid.cells_near(box).clipped(area);
    if (std::int64_t{near.width} * near.height > detail::max_level_cells)
        fail("{}: object {} covers more than the limit of {} cells", file, object.id, detail::max_level_cells);
    std::vector<Vec2i> cells;
    for (int y = near.y; y < near.bottom(); ++y)
        for (int x = near.x; x < near.right(); ++x)
            if (object.contains(grid.center_of({x, y}))) cells.push_back({x, y});
    return cells;
}

std::vector<Vec2i> Level::cells_marked(std::string_view class_name) const {
    std::vector<Vec2i> cells;
    std::set<Vec2i> seen;
    for (const LevelObject* object : objects(class_name))
        for (const Vec2i cell : cells_of(*object))
            if (seen.insert(cell).second) cells.push_back(cell);
    return cells;
}

bool Level::has(Vec2i cell, std::string_view property) const {
    return std::any_of(layers.begin(), layers.end(), [&](const LevelLayer& candidate) {
        return detail::layer_has(*this, candidate, detail::layer_cell(grid, candidate, cell), property);
    });
}

} // namespace reprise
