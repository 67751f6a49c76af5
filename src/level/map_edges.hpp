#pragma once

#include <reprise/level/tile_map.hpp>

#include "physics/internal.hpp"

#include <memory>

namespace reprise::detail {

class ChunkTracer;

/// The outlines that a `MapCollider` would give a map, kept outside the state.
class MapEdges {
public:
    /// Traces only what has changed since the last call.
    const physics::TileCollider& of(const Assets& assets, const TileMap& map, float pixels_per_meter);

private:
    std::uint64_t settings_ = 0;
    std::uint32_t asset_revision_ = 0;
    std::shared_ptr<const ChunkTracer> tracer_;
    std::vector<ChangedCells> layers_;
    physics::TileCollider edges_;
};

} // namespace reprise::detail
