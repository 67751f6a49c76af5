#include <reprise/assets/assets.hpp>
#include <reprise/components/transform.hpp>
#include <reprise/level/tile_map.hpp>
#include <reprise/world/world.hpp>

#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "level/internal.hpp"
#include "level/limits.hpp"
#include "level/property_values.hpp"
#include "level/queries.hpp"

#include <algorithm>

namespace reprise {
namespace {

void check_layer_index(int layer_index) {
    if (layer_index < 0 || layer_index >= TileMap::max_layers)
        fail("a TileMap's layer index must be from 0 to {}, not {}", TileMap::max_layers - 1, layer_index);
}

void check_cells(CellArea cells) {
    constexpr int side = detail::max_level_side;
    const auto fits = [](int start, int length) { return start >= -side && length >= 0 && length <= side - start; };
    if (!fits(cells.x, cells.width) || !fits(cells.y, cells.height) ||
        std::int64_t{cells.width} * cells.height > detail::max_level_cells)
        fail("a TileMap cannot have {}x{} cells at {}, {}: the limits are {} cells, within {} of the origin",
             cells.width, cells.height, cells.x, cells.y, detail::max_level_cells, side);
}

detail::LayerChanges& changes_of(TileMap& map, int layer_index) {
    check_layer_index(layer_index);
    if (layer_index >= std::ssize(map.changes)) map.changes.resize(static_cast<std::size_t>(layer_index) + 1);
    return map.changes[layer_index];
}

detail::ChangedCells& cells_holding(TileMap& map, Vec2i cell, int layer_index) {
    check_cells({cell.x, cell.y, 1, 1});
    return changes_of(map, layer_index).cells;
}

bool names_value(std::string_view name, const LevelLayer& layer, int value) {
    const GridValue* meaning = detail::meaning_of(layer, value);
    return (meaning && detail::same_name(name, meaning->name)) || detail::parse_number(name) == value;
}

Entity only_tile_map(const World& world) {
    const Entity entity = world.single<TileMap>();
    if (!entity) fail("MapView: this scene has no TileMap");
    return entity;
}

Vec2 position_or_origin(const Transform* transform) { return transform ? transform->position : Vec2{}; }

const Level& level_or_blank(const Assets& assets, const TileMap& map) {
    static const Level blank{.file = "TileMap"};
    return map.map ? assets.get(map.map).level(map.level) : blank;
}

} // namespace

void TileMap::set(Vec2i cell, Tile tile, int layer_index) {
    detail::ChangedCells& cells = cells_holding(*this, cell, layer_index);
    const CellChange old = cells.at(cell);
    if (old.replaced && old.tile == tile) return;
    cells.set(cell, {true, tile, old.tint});
    detail::mix_into(revision, cell.x, cell.y, layer_index, tile.id, tile.flips);
}

void TileMap::fill(CellArea cells, Tile tile, int layer_index) {
    check_cells(cells);
    for (int y = cells.y; y < cells.bottom(); ++y)
        for (int x = cells.x; x < cells.right(); ++x) set({x, y}, tile, layer_index);
}

void TileMap::tint(Vec2i cell, Color color, int layer_index) {
    detail::ChangedCells& cells = cells_holding(*this, cell, layer_index);
    const CellChange old = cells.at(cell);
    if (old.tint != color) cells.set(cell, {old.replaced, old.tile, color});
}

void TileMap::show(int layer_index, bool visible) { changes_of(*this, layer_index).visible = visible; }
void TileMap::set_sprite_layer(int layer_index, int sprite_layer) {
    changes_of(*this, layer_index).sprite_layer = sprite_layer;
}

MapView::MapView(const World& world) : MapView(world, only_tile_map(world)) {}

MapView::MapView(const World& world, Entity entity)
    : MapView(world.assets(), world.get<TileMap>(entity), position_or_origin(world.try_get<Transform>(entity))) {}

MapView::MapView(const Assets& assets, const TileMap& map, Vec2 position)
    : map_(&map), level_(&level_or_blank(assets, map)), position_(position) {
    added_layer_.grid = map.map ? level_->grid : CellGrid{.cell_size = map.tile_size};
    if (map.grid && level_->layers.empty()) added_layer_.grid = *map.grid;
    for (const Vec2i size : {map.tile_size, grid().cell_size})
        if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > detail::max_tile_side)
            fail("a TileMap's tiles and cells must be 1 to {} pixels a side, not {}x{}", detail::max_tile_side, size.x,
                 size.y);
    check_cells({0, 0, map.size.x, map.size.y});
}

CellArea MapView::area() const {
    return map_->size == Vec2i{} ? level_->area : CellArea{0, 0, map_->size.x, map_->size.y};
}

Rect MapView::bounds() const {
    const Rect own = map_->size == Vec2i{} ? level_->bounds : grid().bounds_of(area());
    return Rect::at(own.position() + position_, own.size());
}

int MapView::layer_count() const { return static_cast<int>(std::max(level_->layers.size(), map_->changes.size())); }

const LevelLayer& MapView::layer(int layer_index) const {
    if (layer_index >= 0 && layer_index < std::ssize(level_->layers)) return level_->layers[layer_index];
    check_layer_index(layer_index);
    return added_layer_;
}

CellChange MapView::change(Vec2i cell, int layer_index) const {
    const bool changed = layer_index >= 0 && layer_index < std::ssize(map_->changes);
    return changed ? map_->changes[layer_index].cells.at(cell) : CellChange{};
}

Tile MapView::tile(Vec2i cell, int layer_index) const {
    if (const CellChange changed = change(cell, layer_index); changed.replaced) return changed.tile;
    const std::span<const LooseTile> stack = detail::loose_tiles_between(layer(layer_index), cell, cell);
    return stack.empty() ? layer(layer_index).tiles.at(cell) : stack.back().tile;
}

const Properties& MapView::properties(Vec2i cell, int layer_index) const {
    const TileKind* kind = level_->kind_of(tile(cell, layer_index));
    return kind ? kind->properties : added_layer_.properties;
}

bool MapView::has(Vec2i cell, std::string_view property) const {
    for (int index = 0; index < layer_count(); ++index) {
        const LevelLayer& source = layer(index);
        const Vec2i own = detail::layer_cell(grid(), source, cell);
        const CellChange changed = change(own, index);
        if (changed.replaced ? detail::tile_has(*level_, source, changed.tile, property)
                             : detail::layer_has(*level_, source, own, property))
            return true;
    }
    return false;
}

bool MapView::solid(Vec2i cell) const {
    bool found = !area().contains(cell);
    for (int index = 0; index < layer_count() && !found; ++index) {
        const Vec2i own = detail::layer_cell(grid(), layer(index), cell);
        found = detail::has_solid_value(*this, index, own);
        detail::each_tile_at(*this, index, own,
                             [&](Tile tile, Vec2) { found = found || detail::is_solid_tile(*this, index, tile); });
    }
    return found;
}

detail::ChangedCells Describe<detail::ChangedCells>::load(Saved saved) {
    for (auto& [corner, block] : saved.blocks)
        saved.grid.edit(detail::ChangedCells::place_of(corner)) = std::move(block);
    return {std::move(saved.grid)};
}

namespace detail {

static_assert(1 << ChangedCells::block_bits == Cells<CellChange>::block_side);

CellChange ChangedCells::at(Vec2i cell) const {
    const std::vector<CellChange>* block = grid.find(place_of(cell));
    const unsigned index = Cells<CellChange>::index_of(cell);
    return block && index < block->size() ? (*block)[index] : CellChange{};
}

void ChangedCells::set(Vec2i cell, const CellChange& change) {
    constexpr std::size_t side = Cells<CellChange>::block_side;
    std::vector<CellChange>& block = grid.edit(place_of(cell));
    block.resize(side * side);
    block[Cells<CellChange>::index_of(cell)] = change;
}

void each_tile_at(const MapView& map, int layer_index, Vec2i cell, FunctionRef<void(Tile, Vec2 shift)> visit) {
    const LevelLayer& layer = map.layer(layer_index);
    const CellChange change = map.change(cell, layer_index);
    if (const Tile tile = change.replaced ? change.tile : layer.tiles.at(cell)) visit(tile, {});
    if (change.replaced) return;
    for (const LooseTile& loose : loose_tiles_between(layer, cell, cell)) visit(loose.tile, loose.shift);
}

bool is_solid_tile(const MapView& map, int layer_index, Tile tile) {
    const std::vector<std::uint32_t>& listed = map.component().solid_tiles;
    const LevelLayer& layer = map.layer(layer_index);
    const bool is_listed = std::find(listed.begin(), listed.end(), tile.id) != listed.end();
    // `tile_has` goes first, as it says where a property is of the wrong type.
    return tile_has(map.level(), layer, tile, "solid", is_listed) && layer.properties.flag("solid", true);
}

bool has_solid_value(const MapView& map, int layer_index, Vec2i cell) {
    const int value = map.value(cell, layer_index);
    if (value == 0 || map.change(cell, layer_index).replaced) return false;
    const std::vector<std::string>& listed = map.component().solid_values;
    const auto fits = [&](const std::string& name) { return names_value(name, map.layer(layer_index), value); };
    return listed.empty() || std::any_of(listed.begin(), listed.end(), fits) || shape_of_value(map, layer_index, value);
}

const ValueShape* shape_of_value(const MapView& map, int layer_index, int value) {
    for (const ValueShape& shape : map.component().value_shapes)
        if (names_value(shape.value, map.layer(layer_index), value)) return &shape;
    return nullptr;
}

bool is_hidden_class(const TileMap& map, const LevelObject& object) {
    return std::ranges::any_of(map.hidden_objects,
                               [&](const std::string& type) { return same_name(type, object.type); });
}

} // namespace detail
} // namespace reprise
