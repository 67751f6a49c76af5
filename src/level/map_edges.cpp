#include "level/map_edges.hpp"

#include <reprise/assets/assets.hpp>

#include "level/chunk_tracer.hpp"

namespace reprise::detail {

const physics::TileCollider& MapEdges::of(const Assets& assets, const TileMap& map, float pixels_per_meter) {
    const MapView view(assets, map);
    const std::uint64_t settings = digest_of_settings(map, pixels_per_meter);
    if (tracer_ && settings == settings_ && assets.revision(map.map.id) == asset_revision_) {
        tracer_->trace_changes(view, layers_, edges_.chunks);
    } else {
        auto tracer = std::make_shared<const ChunkTracer>(view, pixels_per_meter);
        edges_ = {.layout = tracer->layout(), .chunks = tracer->trace_all(view)};
        tracer_ = std::move(tracer);
        settings_ = settings;
        asset_revision_ = assets.revision(map.map.id);
    }
    layers_.clear();
    for (const LayerChanges& layer : map.changes) layers_.push_back(layer.cells);
    return edges_;
}

} // namespace reprise::detail
