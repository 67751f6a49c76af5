#pragma once

#include "level/solids.hpp"
#include "physics/internal.hpp"

#include <map>
#include <set>

namespace reprise::detail {

/// Traces a map's outlines chunk by chunk, each about 16x16 cells. A chunk's edges depend only on the shapes that come
/// near it, so tracing those near an edit gives just what tracing them all would.
///
/// It holds what does not depend on the cells: each map that it is given must be the first but for its `changes`.
class ChunkTracer {
public:
    ChunkTracer(const MapView& map, float pixels_per_meter);

    const physics::ChunkLayout& layout() const { return layout_; }

    // Both throw an `Error` if something solid is out of the solver's range.
    physics::EdgeChunks trace_all(const MapView& map) const;
    /// `chunks` were traced when the layers had the cells of `before`.
    void trace_changes(const MapView& map, std::span<const ChangedCells> before, physics::EdgeChunks& chunks) const;

private:
    struct Object {
        std::vector<Vec2> points;
        Rect bounds;
        bool is_line, one_way;
    };

    /// Visits the chunks whose edges may depend on a shape within `bounds`.
    void each_chunk_near(Rect bounds, FunctionRef<void(Vec2i)> visit) const;
    /// Adds the chunks that are near any shape which these cells can have.
    void mark_stale(const MapView& map, int layer_index, CellArea cells, std::set<Vec2i>& stale) const;
    float shape_margin_of(int layer_index) const;
    void add_objects(Vec2i chunk, Rect near, SolidMerger& merger) const;
    std::vector<physics::Edge> trace(const MapView& map, Vec2i chunk) const;
    void trace(const MapView& map, const std::set<Vec2i>& stale, physics::EdgeChunks& chunks) const;

    float gap_;      ///< closer corners are merged
    float farthest_; ///< from the origin
    float margin_;   ///< around a chunk, in which shapes count
    physics::ChunkLayout layout_;
    std::vector<float> shape_margins_; ///< for each of the level's layers, and then for those that the game adds
    std::vector<Object> objects_;
    /// Each object is under the chunks near it, or else, if those are many, is tested against each chunk.
    std::map<Vec2i, std::vector<std::size_t>> small_objects_;
    std::vector<std::size_t> large_objects_;
};

/// Of all that a trace depends on, but for the cells and the level's file.
std::uint64_t digest_of_settings(const TileMap& map, float pixels_per_meter);

/// Whether any cell of the map has another tile than it had in `before`.
bool has_other_tiles(const TileMap& map, std::span<const ChangedCells> before);

} // namespace reprise::detail
