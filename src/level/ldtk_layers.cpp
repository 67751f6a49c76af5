#include "level/ldtk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

template <class Definition>
const Definition& definition_of(Node uid, const std::map<int, Definition>& definitions, std::string_view what) {
    const int id = uid.integer(0, INT32_MAX);
    if (!definitions.contains(id)) uid.fail(fmt::format("the project defines no {} {}", what, id));
    return definitions.at(id);
}

void read_int_grid(Node node, Node definition, Vec2i size, LevelLayer& layer) {
    for (const Node value : definition["intGridValues"].items())
        layer.legend.push_back({value["value"].integer(1, INT32_MAX, static_cast<int>(layer.legend.size()) + 1),
                                std::string(value["identifier"].text("")), value["color"].color().value_or(Color{})});
    layer.shows_values = !node["__tilesetDefUid"];

    const std::vector<std::uint32_t> values = node["intGridCsv"].required().wholes(INT32_MAX);
    if (std::ssize(values) != std::int64_t{size.x} * size.y)
        node["intGridCsv"].fail(
            fmt::format("has {} values, but the layer has {}x{} cells", values.size(), size.x, size.y));
    for (int index = 0; index < std::ssize(values); ++index)
        if (const int value = static_cast<int>(values[index])) layer.values[{index % size.x, index / size.x}] = value;
}

LooseTile read_ldtk_tile(Node node, const LdtkTileset& atlas, const LevelLayer& layer, Vec2 pivot) {
    const Tileset& tileset = *atlas.entry.tileset;
    const Vec2 source = ldtk_pair(node["src"]);
    const Vec2i place{(static_cast<int>(source.x) - atlas.padding) / atlas.pitch,
                      (static_cast<int>(source.y) - atlas.padding) / atlas.pitch};
    const TileKind* kind = CellArea{0, 0, atlas.columns, atlas.rows}.contains(place)
                               ? &tileset.tiles[place.y * atlas.columns + place.x]
                               : nullptr;
    if (!kind || kind->source.empty() || kind->source.position() != source)
        node["src"].fail(fmt::format("tileset \"{}\" has no tile at {}, {}", tileset.name, source.x, source.y));

    const int flips = node["f"].integer(0, 3, 0);
    LooseTile loose{.opacity = std::clamp(node["a"].number(1), 0.f, 1.f)};
    loose.tile = {atlas.entry.first_id + static_cast<std::uint32_t>(kind - tileset.tiles.data()),
                  static_cast<std::uint8_t>((flips & 1 ? Tile::flip_x : 0) | (flips & 2 ? Tile::flip_y : 0))};
    const Vec2 cell_size(layer.grid.cell_size), pixel = ldtk_pair(node["px"]);
    loose.cell = layer.grid.cell_at(pixel + cell_size / 2);
    if (std::max(std::abs(loose.cell.x), std::abs(loose.cell.y)) > max_level_side)
        node["px"].fail(fmt::format("lies beyond the limit of {} cells", max_level_side));
    // A tile of another size than its cell is mirrored about the cell, not about itself.
    if (flips & 1) pivot.x = 1 - pivot.x;
    if (flips & 2) pivot.y = 1 - pivot.y;
    const Vec2 corner = pixel + pivot * (cell_size - Vec2(tileset.tile_size));
    loose.shift = corner + Vec2{0, kind->source.height} - layer.grid.foot_of(loose.cell);
    return loose;
}

void read_ldtk_tiles(Node node, Node definition, LdtkProject& project, Vec2i size, LevelLayer& layer) {
    std::vector<Node> nodes = node["autoLayerTiles"].items();
    for (const Node tile : node["gridTiles"].items()) nodes.push_back(tile);
    if (nodes.empty()) return;
    const LdtkTileset& atlas = definition_of(node["__tilesetDefUid"], project.tilesets, "tileset");
    if (!atlas.problem.empty())
        project.budget.warn_once(node,
                                 fmt::format("the tiles of layer \"{}\" are not drawn: {}", layer.name, atlas.problem));

    const Vec2 pivot = definition.pair("tilePivotX", "tilePivotY");
    std::vector<LooseTile> tiles;
    for (const Node tile : nodes) {
        tiles.push_back(read_ldtk_tile(tile, atlas, layer, pivot));
        tiles.back().order = static_cast<int>(tiles.size());
    }
    // Once tiles reach into other cells, only the file's order draws them right.
    const bool on_grid = atlas.entry.tileset->tile_size == layer.grid.cell_size &&
                         std::all_of(tiles.begin(), tiles.end(), [](const LooseTile& t) { return t.shift == Vec2{}; });
    std::ranges::stable_sort(tiles, std::less{}, &LooseTile::cell);
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        const LooseTile& tile = tiles[index];
        const bool lowest_in_cell = index == 0 || tiles[index - 1].cell != tile.cell;
        if (on_grid && lowest_in_cell && tile.opacity == 1 && CellArea{0, 0, size.x, size.y}.contains(tile.cell))
            layer.tiles[tile.cell] = tile.tile;
        else
            layer.loose_tiles.push_back(tile);
    }
}

} // namespace

LevelLayer read_ldtk_layer(Node node, LdtkProject& project) {
    enum class Type { tiles, auto_layer, int_grid, entities };
    const auto type = node["__type"].required().choice<Type>({"Tiles", "AutoLayer", "IntGrid", "Entities"});
    const Node definition = definition_of(node["layerDefUid"], project.layers, "layer");
    const int side = node["__gridSize"].integer(1, max_tile_side);
    const Vec2 lag = definition.pair("parallaxFactorX", "parallaxFactorY");
    LevelLayer layer{.name = std::string(node["__identifier"].text()),
                     .visible = node["visible"].flag(true),
                     .opacity = std::clamp(node["__opacity"].number(1), 0.f, 1.f),
                     .offset = node.pair("__pxTotalOffsetX", "__pxTotalOffsetY"),
                     .parallax = Vec2{1, 1} - lag,
                     .grid = {.cell_size = {side, side}},
                     .objects_by_y = false,
                     .id = node["layerDefUid"].integer(0, INT32_MAX)};
    // LDtk scales both axes by the horizontal factor.
    if (lag != Vec2{} && definition["parallaxScaling"].flag(false)) layer.parallax_scale = std::max(1 - lag.x, 0.01f);

    if (type == Type::entities) {
        layer.kind = LayerKind::objects;
        const std::vector<Node> entities = node["entityInstances"].items();
        project.budget.spend_bytes(node, sizeof layer + entities.size() * sizeof(LevelObject));
        layer.objects.reserve(entities.size());
        for (const Node entity : entities) {
            layer.objects.push_back(read_ldtk_entity(entity, layer, project));
            project.budget.spend_on(entity, layer.objects.back());
        }
        return layer;
    }
    const Vec2i size{node["__cWid"].integer(0, max_level_side), node["__cHei"].integer(0, max_level_side)};
    project.budget.spend_cells(node, {0, 0, size.x, size.y});
    if (type == Type::int_grid) read_int_grid(node, definition, size, layer);
    read_ldtk_tiles(node, definition, project, size, layer);
    project.budget.spend_on(node, layer);
    return layer;
}

} // namespace reprise::detail
