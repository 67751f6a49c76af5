#pragma once

#include "level/limits.hpp"
#include "level/polygon_union.hpp"

#include <reprise/core/function_ref.hpp>
#include <reprise/level/collision.hpp>

#include <span>

namespace reprise::detail {

/// A solid shape before it is merged with its neighbours, in the level's own pixels.
struct SolidShape {
    std::span<const Vec2> points{};
    bool is_line = false;
    bool one_way = false;
};

using SolidVisitor = FunctionRef<void(const SolidShape&)>;

/// Holds each cell that a level can have.
inline constexpr CellArea every_cell{-2 * max_level_side, -2 * max_level_side, 4 * max_level_side, 4 * max_level_side};

/// Throws an `Error` if the map names an IntGrid value that its level lacks, which would only let bodies fall through.
void check_solid_values(const MapView& map);
/// Visits the shapes of a layer's cells in `area`, row by row.
void each_solid_of_cells(const MapView& map, int layer_index, CellArea area, SolidVisitor visit);
void each_solid_of_objects(const MapView& map, int layer_index, SolidVisitor visit);
/// How far a cell's shapes can reach beyond the box around it, whatever tile the game puts there.
float shape_margin(const MapView& map, const LevelLayer& layer);

/// Merges shapes into outlines.
class SolidMerger {
public:
    explicit SolidMerger(const CellGrid& grid);

    void add(const SolidShape& shape);
    /// The lines, then the outlines of what is solid, then the tops of what is one-way.
    std::vector<SolidOutline> finish();

private:
    PolygonUnion solid_, one_way_;
    std::vector<SolidOutline> found_;
};

} // namespace reprise::detail
