#include "level/property_values.hpp"
#include "level/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

/// Tiled keeps an animation when one of its tiles is removed.
void check_animation(Node tile, const Tileset& set, TileKind& kind) {
    const auto lost = std::find_if(kind.animation.begin(), kind.animation.end(), [&](TileFrame frame) {
        return frame.index >= std::ssize(set.tiles) || set.tiles[frame.index].source.empty();
    });
    if (lost == kind.animation.end()) return;
    tile.warn(fmt::format("its animation is left out: it shows tile {}, which the tileset does not have", lost->index));
    kind.animation.clear();
}

void cut_tiles(Node node, const ImageFile& image, Tileset& set, LevelBudget& budget) {
    const Vec2i size{node["tilewidth"].integer(1, max_tile_side), node["tileheight"].integer(1, max_tile_side)};
    const int margin = node["margin"].integer(0, max_tile_side, 0);
    const int spacing = node["spacing"].integer(0, max_tile_side, 0);
    const auto columns_in = [&](int width) { return std::max((width - margin + spacing) / (size.x + spacing), 0); };
    const int columns = columns_in(image.size.x);
    const int rows = std::max((image.size.y - margin + spacing) / (size.y + spacing), 0);
    const Node saved_width = node.is_xml() ? node["image"]["width"] : node["imagewidth"];
    const int saved_columns = node["columns"].integer(0, INT32_MAX, columns_in(saved_width.integer(0, 1 << 30, 0)));
    if (saved_columns != 0 && saved_columns != columns)
        node["columns"].warn(fmt::format("the tileset was saved with {} columns, but its image now has {}, so "
                                         "tiles may be mixed up; open it in Tiled and save it again",
                                         saved_columns, columns));

    budget.spend_tiles(node, std::int64_t{columns} * rows);
    set.tile_size = size;
    set.tiles.reserve(static_cast<std::size_t>(columns) * rows);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column) {
            const Vec2i corner{margin + column * (size.x + spacing), margin + row * (size.y + spacing)};
            set.tiles.push_back({.image = image.image, .source = Rect::at(Vec2(corner), Vec2(size))});
        }
}

void read_region(Node tile, const ImageFile& image, Tileset& set, TileKind& kind) {
    const Vec2i corner{tile["x"].integer(0, max_tile_side, 0), tile["y"].integer(0, max_tile_side, 0)};
    const Vec2i size{tile["width"].integer(0, max_tile_side, image.size.x - corner.x),
                     tile["height"].integer(0, max_tile_side, image.size.y - corner.y)};
    if (size.x < 0 || size.y < 0 || corner.x + size.x > image.size.x || corner.y + size.y > image.size.y)
        tile.fail(fmt::format("its rectangle lies outside its image, which is {}x{}", image.size.x, image.size.y));
    kind.image = image.image;
    kind.source = Rect::at(Vec2(corner), Vec2(size));
    set.tile_size = {std::max(set.tile_size.x, size.x), std::max(set.tile_size.y, size.y)};
}

/// Shapes are drawn in a level of one cell, on which the tile stands.
void read_shapes(Node group, Node grid, TileKind& kind, TiledFiles& files) {
    Level level;
    Vec2 offset;
    if (grid["orientation"].text("") == "isometric") {
        const Vec2i cell{grid["width"].integer(1, max_tile_side), grid["height"].integer(1, max_tile_side)};
        level.grid = isometric_grid(cell, 1);
        offset.y = kind.source.height - cell.y;
    }
    kind.shapes = read_objects(group, offset, level, files);
}

void read_tiles(Node node, Tileset& set, TiledFiles& files) {
    // A tile beyond the image, which Tiled keeps when the image shrinks, is left as a gap.
    const auto kind_at = [&](Node tile, bool id_is_key) -> TileKind& {
        const double id = id_is_key ? parse_number(tile.key()).value_or(-1) : tile["id"].integer(0, INT32_MAX);
        if (id < 0 || id > INT32_MAX) tile.fail("expected a tile's id as the key");
        const auto index = static_cast<std::size_t>(id);
        if (index >= set.tiles.size()) {
            files.budget.spend_tiles(tile, static_cast<std::int64_t>(index + 1 - set.tiles.size()));
            set.tiles.resize(index + 1);
        }
        return set.tiles[index];
    };
    // Tiled 1.0 and 1.1 wrote tiles to JSON under their ids.
    const bool by_id = !node.is_xml() && node["tiles"].kind() != NodeKind::list;
    const Node grid = node["grid"];
    std::vector<std::pair<Node, std::size_t>> animated;
    for (const Node tile : by_id ? node["tiles"].members() : node.all("tiles", "tile")) {
        TileKind& kind = kind_at(tile, by_id);
        kind.type = class_of(tile);
        // Tiled 1.0 let the group of collision shapes have properties, and later versions give them to the tile.
        Properties own = overlaid(files.classes.set_on(tile["objectgroup"]), files.classes.set_on(tile));
        kind.properties = files.classes.with_defaults(tile, ClassUse::tile, kind.type, std::move(own));
        if (const std::optional<ImageFile> image = files.image_of(tile)) read_region(tile, *image, set, kind);
        if (kind.source.empty()) continue;
        for (const Node frame : tile.is_xml() ? tile["animation"].all("", "frame") : tile["animation"].items())
            kind.animation.push_back({frame["tileid"].integer(0, INT32_MAX), frame["duration"].integer(0, INT32_MAX)});
        if (!kind.animation.empty()) animated.emplace_back(tile, &kind - set.tiles.data());
        if (tile["objectgroup"]) read_shapes(tile["objectgroup"], grid, kind, files);
    }
    // Only now, since a frame may show a later tile.
    for (const auto& [tile, index] : animated) check_animation(tile, set, set.tiles[index]);

    const std::map<std::string_view, Node> types = node["tilepropertytypes"].by_key();
    const Node no_types = node["no types"];
    for (const Node values : node["tileproperties"].members()) {
        const auto found = types.find(values.key());
        Properties& properties = kind_at(values, true).properties;
        properties = overlaid(properties, read_properties(values, found != types.end() ? found->second : no_types));
    }
}

} // namespace

Tileset read_tileset(Node node, TiledFiles& files) {
    Tileset set{.name = std::string(node["name"].text("")),
                .offset = node["tileoffset"].pair("x", "y"),
                .fit_cells = node["tilerendersize"].choice<bool>({"tile", "grid"}),
                .keep_aspect = node["fillmode"].choice<bool>({"stretch", "preserve-aspect-fit"}),
                .properties = files.classes.properties_of(node, ClassUse::tileset)};
    const int anchor = node["objectalignment"].choice({"unspecified", "topleft", "top", "topright", "left", "center",
                                                       "right", "bottomleft", "bottom", "bottomright"});
    if (anchor > 0) set.object_anchor = Vec2(Vec2i{(anchor - 1) % 3, (anchor - 1) / 3}) / 2;
    if (const std::optional<ImageFile> image = files.image_of(node)) cut_tiles(node, *image, set, files.budget);
    read_tiles(node, set, files);
    return set;
}

} // namespace reprise::detail
