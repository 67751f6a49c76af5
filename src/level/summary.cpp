#include "level/summary.hpp"

#include "canvas/internal.hpp"
#include "level/map_renderer.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace reprise {
namespace detail {
namespace {

/// The levels of a world, or else the level itself.
std::span<const Level> parts_of(const Level& level) {
    return level.levels.empty() ? std::span(&level, 1) : std::span(level.levels);
}

} // namespace

LevelCounts count_level(const Level& level) {
    LevelCounts counts;
    for (const Level& part : parts_of(level))
        for (const LevelLayer& layer : part.layers) {
            counts.tile_layers += layer.kind == LayerKind::tiles;
            counts.objects += std::ssize(layer.objects);
            counts.tiles += std::ssize(layer.loose_tiles);
            for (const auto& [corner, tiles] : layer.tiles.blocks)
                for (const Tile tile : tiles) counts.tiles += tile.id != 0;
        }
    return counts;
}

std::string full_name_of(const Level& level) {
    return level.world.empty() ? level.name : level.world + '/' + level.name;
}

Rect picture_area(const Level& level) {
    if (level.editor == LevelEditor::ldtk) return level.bounds;
    // Offsets that add up to a whole number may miss it by a little.
    const auto whole = [](float offset) { return std::ceil(offset - 0.001f); };
    Vec2 before, after;
    for (const LevelLayer& layer : level.layers) {
        before = {std::min(before.x, -whole(-layer.offset.x)), std::min(before.y, -whole(-layer.offset.y))};
        after = {std::max(after.x, whole(layer.offset.x)), std::max(after.y, whole(layer.offset.y))};
    }
    const Rect grid = level.bounds;
    return Rect::at(Vec2{std::ceil(grid.x), std::floor(grid.y)} + before,
                    Vec2{std::floor(grid.width), std::floor(grid.height)} + after - before);
}

void draw_picture(FrameCanvas& canvas, const TileMap& map, bool with_objects, Vec2i corner) {
    const MapView view(canvas.assets(), map);
    const Level& level = view.level();
    const Rect area = picture_area(level);
    // LDtk's own pictures leave a bare IntGrid out, but then a level with no tiles would be blank.
    const bool values = with_objects || std::ranges::none_of(level.layers, [](const LevelLayer& layer) {
                            return !layer.tiles.blocks.empty() || !layer.loose_tiles.empty();
                        });
    canvas.begin_frame({0, 0, 0, 0});
    MapRenderer().draw(canvas, MapView(canvas.assets(), map, -area.position() - Vec2(corner)),
                       {.background = false,
                        .parallax = false,
                        .rounds_up = true,
                        .values = values,
                        .scenery = with_objects,
                        .markers = with_objects});
}

} // namespace detail

std::size_t Level::memory() const {
    constexpr std::size_t block_cells = Cells<Tile>::block_side * Cells<Tile>::block_side;
    std::size_t bytes = 0;
    std::set<const Tileset*> counted;
    for (const Level& part : detail::parts_of(*this)) {
        for (const LevelTileset& set : part.tilesets)
            if (counted.insert(set.tileset.get()).second) bytes += set.tileset->tiles.size() * sizeof(TileKind);
        for (const LevelLayer& layer : part.layers)
            bytes +=
                block_cells * (layer.tiles.blocks.size() * sizeof(Tile) + layer.values.blocks.size() * sizeof(int)) +
                layer.loose_tiles.size() * sizeof(LooseTile) + layer.objects.size() * sizeof(LevelObject);
    }
    return bytes;
}

} // namespace reprise
