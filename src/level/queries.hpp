#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/level/tile_map.hpp>

#include <span>
#include <string_view>

namespace reprise::detail {

/// Whether a closed outline holds a pixel. Top and left edges count.
bool encloses(std::span<const Vec2> outline, double x, double y);
inline bool encloses(std::span<const Vec2> outline, Vec2 pixel) { return encloses(outline, pixel.x, pixel.y); }

/// The fractions of the way from `from` to `to` at which a segment enters and leaves a box; the first is not the
/// smaller if it misses. An axis along which the segment does not move is not looked at.
std::pair<double, double> clip_segment(Vec2 from, Vec2 to, Vec2 low, Vec2 high);
/// `lerp` in double precision.
Vec2 point_between(Vec2 from, Vec2 to, double fraction);

/// The cell of `layer` that lies under the centre of a cell of its level's `grid`. They differ only in LDtk.
Vec2i layer_cell(const CellGrid& grid, const LevelLayer& layer, Vec2i cell);

/// The loose tiles in the rows from `first` to `last`, between those two cells.
std::span<const LooseTile> loose_tiles_between(const LevelLayer& layer, Vec2i first, Vec2i last);

/// Whether `property` is true for a tile, or else for its layer.
bool tile_has(const Level& level, const LevelLayer& layer, Tile tile, std::string_view property, bool fallback = false);

/// The meaning of an IntGrid number, or null.
const GridValue* meaning_of(const LevelLayer& layer, int value);

/// `Level::has` for one layer, and one of that layer's cells.
bool layer_has(const Level& level, const LevelLayer& layer, Vec2i cell, std::string_view property);

/// Visits the tiles that are in a layer's cell now, from the bottom, each with its shift from the cell's foot.
void each_tile_at(const MapView& map, int layer_index, Vec2i cell, FunctionRef<void(Tile, Vec2 shift)> visit);

bool is_solid_tile(const MapView& map, int layer_index, Tile tile);
bool has_solid_value(const MapView& map, int layer_index, Vec2i cell);
/// The entry of the map's `value_shapes` for an IntGrid number, or null.
const ValueShape* shape_of_value(const MapView& map, int layer_index, int value);

/// Whether the object's class is among the map's `hidden_objects`.
bool is_hidden_class(const TileMap& map, const LevelObject& object);

/// Calls `visit(corner, values)` for each block that touches `area`, without looking at the others.
template <class T, class Visit>
void each_block_in(const Cells<T>& cells, CellArea area, Visit visit) {
    if (area.empty()) return;
    each_between(cells.blocks, Cells<T>::block_of({area.x, area.y}),
                 Cells<T>::block_of({area.right() - 1, area.bottom() - 1}), visit);
}

template <class Visit>
void each_block_in(const ChangedCells& cells, CellArea area, Visit visit) {
    if (area.empty()) return;
    cells.grid.each_in(ChangedCells::place_of({area.x, area.y}),
                       ChangedCells::place_of({area.right() - 1, area.bottom() - 1}),
                       [&](Vec2i place, const std::vector<CellChange>& values) {
                           visit(place * Cells<CellChange>::block_side, values);
                       });
}

/// Calls `visit(cell, value)` for each stored cell of `area`.
template <class Blocks, class Visit>
void each_cell_in(const Blocks& cells, CellArea area, Visit visit) {
    constexpr int side = Cells<Tile>::block_side;
    each_block_in(cells, area, [&]<class T>(Vec2i corner, const std::vector<T>& values) {
        if (values.size() != side * side) return;
        const CellArea part = area.clipped({corner.x, corner.y, side, side});
        for (int y = part.y; y < part.bottom(); ++y)
            for (int x = part.x; x < part.right(); ++x) visit(Vec2i{x, y}, values[Cells<T>::index_of({x, y})]);
    });
}

} // namespace reprise::detail
