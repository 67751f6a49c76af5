#include "level/chunk_tracer.hpp"

#include "core/internal.hpp"
#include "level/internal.hpp"
#include "level/queries.hpp"

#include <algorithm>
#include <bit>

namespace reprise::detail {
namespace {

using physics::Edge;

constexpr float cells_in_a_chunk_side = 16;
constexpr int cell_block_side = Cells<Tile>::block_side;

/// Unlike `Rect::overlaps`, it holds for a box with no area.
bool touch(Rect a, Rect b) { return a.x <= b.right() && b.x <= a.right() && a.y <= b.bottom() && b.y <= a.bottom(); }

void check_reach(const MapView& map, Rect bounds, float farthest) {
    if (bounds.x >= -farthest && bounds.y >= -farthest && bounds.right() <= farthest && bounds.bottom() <= farthest)
        return;
    fail("{}: something solid at ({:g}, {:g}) reaches more than {:g} pixels from the level's origin, which is out of "
         "the range of physics",
         map.level().file, bounds.x, bounds.y, farthest);
}

/// The part of a polygon in a box. Where it falls apart, the parts are joined along the box's sides.
std::vector<Vec2> clipped_polygon(std::vector<Vec2> points, Rect box) {
    const auto keep = [&](float Vec2::* axis, float limit, double side) {
        std::vector<Vec2> kept;
        for (std::size_t at = 0; at < points.size(); ++at) {
            const Vec2 from = points[at], to = points[(at + 1) % points.size()];
            const double from_depth = (double{from.*axis} - limit) * side, to_depth = (double{to.*axis} - limit) * side;
            if (from_depth >= 0) kept.push_back(from);
            if ((from_depth >= 0) == (to_depth >= 0)) continue;
            kept.push_back(from + (to - from) * static_cast<float>(from_depth / (from_depth - to_depth)));
            kept.back().*axis = limit;
        }
        points = std::move(kept);
    };
    keep(&Vec2::x, box.x, 1);
    keep(&Vec2::x, box.right(), -1);
    keep(&Vec2::y, box.y, 1);
    keep(&Vec2::y, box.bottom(), -1);
    return points;
}

/// The part of an edge from `low` up to, but not along, `high`. A cut end has its neighbour straight on.
std::optional<Edge> clipped_edge(const Edge& edge, Vec2 low, Vec2 high) {
    for (float Vec2::* axis : {&Vec2::x, &Vec2::y}) {
        const float start = edge.from.*axis;
        if (edge.to.*axis == start && (start < low.*axis || start >= high.*axis)) return std::nullopt;
    }
    const auto [enters, leaves] = clip_segment(edge.from, edge.to, low, high);
    if (enters >= leaves) return std::nullopt;
    const Vec2 onwards = normalized(edge.to - edge.from) * ((high.x - low.x) / cells_in_a_chunk_side);
    Edge part = edge;
    if (enters > 0) {
        part.from = point_between(edge.from, edge.to, enters);
        part.before = part.from - onwards;
    }
    if (leaves < 1) {
        part.to = point_between(edge.from, edge.to, leaves);
        part.after = part.to + onwards;
    }
    return part.from == part.to ? std::nullopt : std::optional{part};
}

void each_edge(const SolidOutline& outline, float gap, FunctionRef<void(const Edge&)> visit) {
    const std::vector<Vec2> points = physics::without_repeats(outline.chain.points, gap, outline.chain.loop);
    const std::size_t count = points.size();
    const bool loop = outline.chain.loop && count > 2;
    for (std::size_t at = 0; at + (loop ? 0 : 1) < count; ++at) {
        const Vec2 from = points[at], to = points[(at + 1) % count];
        const Vec2 before = loop || at > 0 ? points[(at + count - 1) % count] : to;
        const Vec2 after = loop || at + 2 < count ? points[(at + 2) % count] : from;
        visit({before, from, to, after, outline.one_way});
    }
}

/// Visits each cell of each layer that has been given another tile, or has got its level's back.
void each_retiled(std::span<const ChangedCells> before, const TileMap& map,
                  FunctionRef<void(int layer_index, Vec2i)> visit) {
    using Block = std::vector<CellChange>;
    constexpr CellArea places{every_cell.x / cell_block_side, every_cell.y / cell_block_side,
                              every_cell.width / cell_block_side, every_cell.height / cell_block_side};
    const ChangedCells none;
    const auto layers =
        std::min<std::ptrdiff_t>(std::max(std::ssize(before), std::ssize(map.changes)), TileMap::max_layers);
    for (int layer = 0; layer < layers; ++layer) {
        const ChangedCells& old = layer < std::ssize(before) ? before[layer] : none;
        const ChangedCells& now = layer < std::ssize(map.changes) ? map.changes[layer].cells : none;
        old.grid.each_unshared_with(now.grid, [&](Vec2i place, const Block& old_block, const Block& new_block) {
            if (!places.contains(place)) return;
            for (int index = 0; index < cell_block_side * cell_block_side; ++index) {
                const CellChange a = index < std::ssize(old_block) ? old_block[index] : CellChange{};
                const CellChange b = index < std::ssize(new_block) ? new_block[index] : CellChange{};
                if (a.replaced == b.replaced && a.tile == b.tile) continue;
                visit(layer, place * cell_block_side + Vec2i{index % cell_block_side, index / cell_block_side});
            }
        });
    }
}

} // namespace

std::uint64_t digest_of_settings(const TileMap& map, float pixels_per_meter) {
    std::uint64_t digest = 1;
    const auto mix = [&](auto... values) { mix_into(digest, values...); };
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    mix(map.map.id, asset_id(map.level), map.tile_size.x, map.tile_size.y, bits(pixels_per_meter));
    mix(map.solid_tiles.size(), map.solid_values.size());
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

bool has_other_tiles(const TileMap& map, std::span<const ChangedCells> before) {
    bool found = false;
    each_retiled(before, map, [&](int, Vec2i) { found = true; });
    return found;
}

ChunkTracer::ChunkTracer(const MapView& map, float pixels_per_meter)
    : gap_(physics::min_shape_meters * pixels_per_meter), farthest_(physics::max_shape_meters * pixels_per_meter),
      margin_(1 + 2 * gap_) {
    check_solid_values(map);
    const std::vector<LevelLayer>& layers = map.level().layers;
    float least_side = 2 * margin_;
    for (int index = 0; index < std::ssize(layers); ++index) {
        shape_margins_.push_back(shape_margin(map, layers[index]));
        const Rect own_cell = layers[index].grid.bounds_of({0, 0, 1, 1});
        least_side = std::max({least_side, own_cell.width, own_cell.height});
        each_solid_of_objects(map, index, [&](const SolidShape& shape) {
            const Rect bounds = bounds_of(shape.points);
            check_reach(map, bounds, farthest_);
            objects_.push_back({{shape.points.begin(), shape.points.end()}, bounds, shape.is_line, shape.one_way});
            least_side = std::max(least_side, std::max(bounds.width, bounds.height) / 1024);
        });
    }
    shape_margins_.push_back(shape_margin(map, {.grid = map.grid()}));

    // Chunks grow with the shapes, so that no cell is near more than a few, and no side crosses too many.
    const Rect cell = map.grid().bounds_of({0, 0, 1, 1});
    const float side = std::max(
        {std::max(cell.width, cell.height) * cells_in_a_chunk_side, least_side, 2 * std::ranges::max(shape_margins_)});
    // Their borders run through cells, where no corner is likely to be.
    layout_ = {cell.position() - Vec2{0.4f, 0.4f} * cell.size(), {side, side}};
    for (std::size_t index = 0; index < objects_.size(); ++index) {
        constexpr float most_chunks_across = 4;
        const Rect bounds = objects_[index].bounds;
        if (std::max(bounds.width, bounds.height) > most_chunks_across * side)
            large_objects_.push_back(index);
        else
            each_chunk_near(bounds, [&](Vec2i chunk) { small_objects_[chunk].push_back(index); });
    }
}

void ChunkTracer::each_chunk_near(Rect bounds, FunctionRef<void(Vec2i)> visit) const {
    // The second margin is for rounding.
    const Rect near = bounds.grown(2 * margin_);
    const Vec2i first = layout_.chunk_at(near.position()), last = layout_.chunk_at(near.position() + near.size());
    for (int y = first.y; y <= last.y; ++y)
        for (int x = first.x; x <= last.x; ++x) visit({x, y});
}

float ChunkTracer::shape_margin_of(int layer_index) const {
    return shape_margins_[std::min(static_cast<std::size_t>(layer_index), shape_margins_.size() - 1)];
}

void ChunkTracer::mark_stale(const MapView& map, int layer_index, CellArea cells, std::set<Vec2i>& stale) const {
    const LevelLayer& layer = map.layer(layer_index);
    const Rect box = layer.grid.bounds_of(cells);
    const Rect reach = Rect::at(box.position() + layer.offset, box.size()).grown(shape_margin_of(layer_index));
    each_chunk_near(reach, [&](Vec2i chunk) { stale.insert(chunk); });
}

void ChunkTracer::add_objects(Vec2i chunk, Rect near, SolidMerger& merger) const {
    if (const auto found = small_objects_.find(chunk); found != small_objects_.end())
        for (const std::size_t index : found->second) {
            const Object& object = objects_[index];
            merger.add({object.points, object.is_line, object.one_way});
        }
    for (const std::size_t index : large_objects_) {
        const Object& object = objects_[index];
        if (!touch(object.bounds, near)) continue;
        if (object.is_line)
            merger.add({object.points, true, object.one_way});
        else
            merger.add({clipped_polygon(object.points, near.grown(layout_.size.x / 4)), false, object.one_way});
    }
}

std::vector<Edge> ChunkTracer::trace(const MapView& map, Vec2i chunk) const {
    const Vec2 low = layout_.corner_of(chunk), high = layout_.corner_of(chunk + Vec2i{1, 1});
    const Rect near = Rect::at(low, high - low).grown(margin_);
    SolidMerger merger(map.grid());
    for (int index = 0; index < map.layer_count(); ++index) {
        const LevelLayer& layer = map.layer(index);
        // The box around a slanted cell reaches over its neighbours.
        const Rect cell = layer.grid.bounds_of({0, 0, 1, 1});
        const float slant = layer.grid.orientation == Orientation::oblique ? std::max(cell.width, cell.height) : 0;
        const Rect own = Rect::at(near.position() - layer.offset, near.size()).grown(shape_margin_of(index) + slant);
        each_solid_of_cells(map, index, layer.grid.cells_near(own).clipped(every_cell), [&](const SolidShape& shape) {
            const Rect bounds = bounds_of(shape.points);
            check_reach(map, bounds, farthest_);
            if (touch(bounds, near)) merger.add(shape);
        });
    }
    add_objects(chunk, near, merger);

    std::vector<Edge> edges;
    for (const SolidOutline& outline : merger.finish())
        each_edge(outline, gap_, [&](const Edge& edge) {
            if (const std::optional<Edge> part = clipped_edge(edge, low, high)) edges.push_back(*part);
        });
    return edges;
}

void ChunkTracer::trace(const MapView& map, const std::set<Vec2i>& stale, physics::EdgeChunks& chunks) const {
    for (const Vec2i chunk : stale) {
        std::vector<Edge> edges = trace(map, chunk);
        const std::vector<Edge>* old = chunks.find(chunk);
        if (edges.empty())
            chunks.erase(chunk);
        else if (!old || *old != edges)
            chunks.edit(chunk) = std::move(edges);
    }
}

physics::EdgeChunks ChunkTracer::trace_all(const MapView& map) const {
    std::set<Vec2i> stale;
    const auto mark = [&](Vec2i chunk) { stale.insert(chunk); };
    for (int index = 0; index < map.layer_count(); ++index) {
        const LevelLayer& layer = map.layer(index);
        const auto mark_block = [&](Vec2i corner, const auto&) {
            mark_stale(map, index, {corner.x, corner.y, cell_block_side, cell_block_side}, stale);
        };
        each_block_in(layer.tiles, every_cell, mark_block);
        each_block_in(layer.values, every_cell, mark_block);
        if (index < std::ssize(map.component().changes))
            each_block_in(map.component().changes[index].cells, every_cell, mark_block);
        for (const LooseTile& loose : layer.loose_tiles)
            mark_stale(map, index, {loose.cell.x, loose.cell.y, 1, 1}, stale);
    }
    for (const auto& [chunk, objects] : small_objects_) mark(chunk);
    // Inside a large object there is nothing to trace.
    for (const std::size_t index : large_objects_) {
        const std::vector<Vec2>& points = objects_[index].points;
        for (std::size_t at = 0; at < points.size(); ++at) {
            const Vec2 from = points[at], way = points[(at + 1) % points.size()] - from;
            const int strides = static_cast<int>(length(way) / layout_.size.x) + 1;
            const auto point_at = [&](int stride) { return from + way * (static_cast<float>(stride) / strides); };
            for (int stride = 0; stride < strides; ++stride)
                each_chunk_near(bounds_of(std::array{point_at(stride), point_at(stride + 1)}), mark);
        }
    }
    physics::EdgeChunks chunks;
    trace(map, stale, chunks);
    return chunks;
}

void ChunkTracer::trace_changes(const MapView& map, std::span<const ChangedCells> before,
                                physics::EdgeChunks& chunks) const {
    std::set<Vec2i> stale;
    each_retiled(before, map.component(),
                 [&](int layer_index, Vec2i cell) { mark_stale(map, layer_index, {cell.x, cell.y, 1, 1}, stale); });
    trace(map, stale, chunks);
}

} // namespace reprise::detail
