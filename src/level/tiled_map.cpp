#include "level/property_values.hpp"
#include "level/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

CellGrid read_map_grid(Node root, int rows) {
    const auto orientation = root["orientation"].required().choice<Orientation>(
        {"orthogonal", "isometric", "staggered", "hexagonal", "oblique"});
    const Vec2i size{root["tilewidth"].integer(1, max_tile_side), root["tileheight"].integer(1, max_tile_side)};
    if (orientation == Orientation::isometric) return isometric_grid(size, rows);

    CellGrid grid{.orientation = orientation, .cell_size = size};
    if (orientation == Orientation::oblique) {
        grid.skew = {root["skewx"].integer(-max_tile_side, max_tile_side, 0),
                     root["skewy"].integer(-max_tile_side, max_tile_side, 0)};
        if (grid.skew.x * grid.skew.y == size.x * size.y) root["skewx"].fail("this skew flattens the map to a line");
    } else if (orientation != Orientation::orthogonal) {
        grid.stagger_columns = root["staggeraxis"].choice<bool>({"y", "x"});
        grid.stagger_even = root["staggerindex"].choice<bool>({"odd", "even"});
        if (orientation == Orientation::hexagonal) grid.hex_side = root["hexsidelength"].integer(0, max_tile_side, 0);
    }
    return grid;
}

/// Tiled's editor subtracted the origin from the middle of the view, as its manual says. Since 1.11 it adds it, and a
/// map is drawn to look right in the editor that saved it.
Vec2 read_parallax_origin(Node root) {
    const Vec2 origin = root.pair("parallaxoriginx", "parallaxoriginy");
    if (origin == Vec2{}) return origin;
    const std::string_view version = trim_space(root["tiledversion"].text(""));
    // Development builds gave a date in place of a version.
    if (!version.starts_with("1.")) return origin;
    const std::string_view minor = version.substr(2, version.find('.', 2) - 2);
    return parse_number(minor).value_or(0) >= 11 ? -origin : origin;
}

Blend read_blend(Node mode, Blend inherited) {
    const std::string_view name = mode.text("normal");
    if (name == "add") return Blend::add;
    if (name == "multiply") return Blend::multiply;
    if (name == "screen") return Blend::screen;
    if (name != "normal")
        mode.warn(fmt::format("the blend mode \"{}\" is not supported; the layer is drawn normally", name));
    return inherited;
}

/// What all kinds of layer have, combined with the settings of the group around it.
LevelLayer read_layer_settings(Node node, const LevelLayer& group, TiledFiles& files) {
    LevelLayer layer{.name = std::string(node["name"].text("")),
                     .type = std::string(node["class"].text("")),
                     .groups = group.groups,
                     .visible = node["visible"].flag(true) && group.visible,
                     .opacity = std::clamp(node["opacity"].number(1), 0.f, 1.f) * group.opacity,
                     .tint = node["tintcolor"].color().value_or(Color{}) * group.tint,
                     .blend = read_blend(node["mode"], group.blend),
                     .offset = node.pair("offsetx", "offsety") + group.offset,
                     .parallax = node.pair("parallaxx", "parallaxy", 1) * group.parallax,
                     .properties = overlaid(group.properties, files.classes.properties_of(node, ClassUse::layer)),
                     .grid = group.grid,
                     .id = node["id"].integer(INT32_MIN, INT32_MAX, 0)};
    files.budget.spend_on(node, layer);
    return layer;
}

void read_image_layer(Node node, LevelLayer& layer, TiledFiles& files) {
    layer.kind = LayerKind::image;
    // Before Tiled 0.15, these were an image layer's offset.
    if (!node["offsetx"]) layer.offset += node.pair("x", "y");
    layer.repeat_x = node["repeatx"].flag(false);
    layer.repeat_y = node["repeaty"].flag(false);
    if (const std::optional<ImageFile> image = files.image_of(node)) {
        layer.image = image->image;
        layer.image_size = Vec2(image->size);
        layer.image_source = Rect::at({}, layer.image_size);
    }
}

void read_layers(Node parent, const LevelLayer& group, PackedMap& map, TiledFiles& files) {
    constexpr std::string_view types[] = {"layer", "tilelayer", "objectgroup", "imagelayer", "group"};
    for (const Node node : parent.is_xml() ? parent.members() : parent["layers"].items()) {
        if (node.is_xml() && node.kind() != NodeKind::record) continue;
        const std::string_view type = node.is_xml() ? node.key() : node["type"].text();
        if (std::ranges::count(types, type) == 0) {
            if (!node.is_xml())
                node["type"].warn(fmt::format("layers of type \"{}\" are not supported; this one is left out", type));
            continue;
        }
        LevelLayer layer = read_layer_settings(node, group, files);
        if (type == "group") {
            layer.groups.push_back(layer.name);
            read_layers(node, layer, map, files);
            continue;
        }
        if (type == "objectgroup") {
            layer.kind = LayerKind::objects;
            layer.objects_by_y = !node["draworder"].choice<bool>({"topdown", "index"});
            layer.objects = read_objects(node, layer.offset, map.level, files);
        } else if (type == "imagelayer") {
            read_image_layer(node, layer, files);
        } else {
            spend_on_cells(node, map.level, files.budget);
            map.tile_layers.emplace_back(node, map.level.layers.size());
        }
        map.level.layers.push_back(std::move(layer));
    }
}

/// Other programs leave ids out, and Tiled then gives the next free ones.
void number_objects(Node root, Level& level) {
    std::int64_t next = std::max(root["nextobjectid"].integer(0, INT32_MAX, 1), 1);
    for (const LevelLayer& layer : level.layers)
        for (const LevelObject& object : layer.objects) next = std::max<std::int64_t>(next, std::stoll(object.id) + 1);
    for (LevelLayer& layer : level.layers)
        for (LevelObject& object : layer.objects)
            if (object.id == "0") object.id = std::to_string(next++);
}

Level level_of_tileset(Node root, TiledFiles& files) {
    Level level{.name = stem_of(root.source().path()), .file = root.source().name()};
    files.classes.look_from(root.source());
    level.tilesets.push_back({1, std::make_shared<const Tileset>(read_tileset(root, files))});
    const Vec2i size = level.tilesets.front().tileset->tile_size;
    level.grid.cell_size = {std::max(size.x, 1), std::max(size.y, 1)};
    return level;
}

/// "map", "tileset", "world" or "template". Older JSON files do not say which they are.
std::string_view tiled_file_type(Node root) {
    if (root.is_xml()) return root.key();
    if (root["layers"] || root["orientation"]) return "map";
    if (root["maps"] || root["patterns"]) return "world";
    return root["type"].text(root["tilewidth"] ? "tileset" : "");
}

} // namespace

CellGrid isometric_grid(Vec2i cell_size, int rows) {
    const std::int64_t top_corner = std::int64_t{rows} * cell_size.x / 2;
    return {.orientation = Orientation::isometric,
            .cell_size = cell_size,
            .origin = {static_cast<float>(top_corner) - static_cast<float>(cell_size.x) / 2, 0}};
}

PackedMap read_tiled_map(Node root, TiledFiles& files) {
    if (tiled_file_type(root) != "map") root.source().fail("not a Tiled map");
    PackedMap map{{.name = stem_of(root.source().path()), .file = root.source().name()}};
    Level& level = map.level;
    level.type = root["class"].text("");
    level.infinite = root["infinite"].flag(false);
    level.size = {root["width"].integer(0, max_level_side), root["height"].integer(0, max_level_side)};
    if (!level.infinite) LevelBudget().spend_cells(root, {0, 0, level.size.x, level.size.y});
    level.grid = read_map_grid(root, level.size.y);
    level.order = root["renderorder"].choice<TileOrder>({"right-down", "right-up", "left-down", "left-up"});
    level.background = root["backgroundcolor"].color();
    level.parallax_origin = read_parallax_origin(root);
    files.classes.look_from(root.source());
    level.properties = files.classes.properties_of(root, ClassUse::map);

    for (const Node node : root.all("tilesets", "tileset")) {
        const auto first_id = static_cast<std::uint32_t>(node["firstgid"].integer(1, (1 << 28) - 1));
        level.tilesets.push_back({first_id, files.tileset(node)});
    }
    std::ranges::stable_sort(level.tilesets, {}, &LevelTileset::first_id);
    read_layers(root, {.grid = level.grid}, map, files);
    number_objects(root, level);
    return map;
}

Level unpack_map(PackedMap map) {
    Level& level = map.level;
    for (const auto& [node, index] : map.tile_layers) level.layers[index].tiles = read_cells(node, level);
    if (level.infinite)
        for (const LevelLayer& layer : level.layers) level.area = level.area.joined(layer.tiles.area());
    else
        level.area = {0, 0, level.size.x, level.size.y};
    // Tiled shows an infinite map with no tiles as one cell.
    level.bounds = level.grid.bounds_of(level.infinite && level.area.empty() ? CellArea{0, 0, 1, 1} : level.area);
    return std::move(level);
}

Level read_tiled(Node root, MissingFiles& missing) {
    TiledFiles files(missing);
    const std::string_view type = tiled_file_type(root);
    if (type == "map") return unpack_map(read_tiled_map(root, files));
    if (type == "world") return read_tiled_world(root, files);
    if (type == "tileset") return level_of_tileset(root, files);
    root.source().fail("not a Tiled map, world or tileset, nor an LDtk project");
}

} // namespace reprise::detail
