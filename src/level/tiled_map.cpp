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

class MapReader {
public:
    MapReader(Node root, TiledFiles& files) : root_(root), files_(files) {}

    PackedMap read() {
        level_.name = stem_of(root_.source().path());
        level_.file = root_.source().name();
        level_.type = root_["class"].text("");
        level_.infinite = root_["infinite"].flag(false);
        level_.size = {root_["width"].integer(0, max_level_side), root_["height"].integer(0, max_level_side)};
        if (!level_.infinite) LevelBudget().spend_cells(root_, {0, 0, level_.size.x, level_.size.y});
        level_.grid = read_map_grid(root_, level_.size.y);
        level_.order = root_["renderorder"].choice<TileOrder>({"right-down", "right-up", "left-down", "left-up"});
        level_.background = root_["backgroundcolor"].color();
        level_.parallax_origin = read_parallax_origin(root_);
        files_.classes.look_from(root_.source());
        level_.properties = files_.classes.properties_of(root_, ClassUse::map);
        read_tilesets();
        read_layers(root_, {.grid = level_.grid});
        number_objects();
        return {std::move(level_), std::move(tile_layers_)};
    }

private:
    void read_tilesets() {
        for (const Node node : root_.all("tilesets", "tileset")) {
            const auto first_id = static_cast<std::uint32_t>(node["firstgid"].integer(1, (1 << 28) - 1));
            level_.tilesets.push_back({first_id, files_.tileset(node)});
        }
        std::stable_sort(level_.tilesets.begin(), level_.tilesets.end(),
                         [](const LevelTileset& a, const LevelTileset& b) { return a.first_id < b.first_id; });
    }

    void read_layers(Node parent, const LevelLayer& group) {
        for (const Node node : parent.is_xml() ? parent.members() : parent["layers"].items()) {
            if (node.is_xml() && node.kind() != NodeKind::record) continue;
            const std::string_view type = node.is_xml() ? node.key() : node["type"].text();
            if (type == "layer" || type == "tilelayer" || type == "objectgroup" || type == "imagelayer" ||
                type == "group")
                read_layer(node, type, inherit(node, group));
            else if (!node.is_xml())
                node["type"].warn(fmt::format("layers of type \"{}\" are not supported; this one is left out", type));
        }
    }

    LevelLayer inherit(Node node, const LevelLayer& group) {
        LevelLayer layer{.name = std::string(node["name"].text("")),
                         .type = std::string(node["class"].text("")),
                         .groups = group.groups,
                         .visible = node["visible"].flag(true) && group.visible,
                         .opacity = std::clamp(node["opacity"].number(1), 0.f, 1.f) * group.opacity,
                         .tint = node["tintcolor"].color().value_or(Color{}) * group.tint,
                         .blend = read_blend(node["mode"], group.blend),
                         .offset = node.pair("offsetx", "offsety") + group.offset,
                         .parallax = node.pair("parallaxx", "parallaxy", 1) * group.parallax,
                         .properties = overlaid(group.properties, files_.classes.properties_of(node, ClassUse::layer)),
                         .grid = group.grid,
                         .id = node["id"].integer(INT32_MIN, INT32_MAX, 0)};
        files_.budget.spend_on(node, layer);
        return layer;
    }

    static Blend read_blend(Node mode, Blend inherited) {
        const std::string_view name = mode.text("normal");
        if (name == "add") return Blend::add;
        if (name == "multiply") return Blend::multiply;
        if (name == "screen") return Blend::screen;
        if (name != "normal")
            mode.warn(fmt::format("the blend mode \"{}\" is not supported; the layer is drawn normally", name));
        return inherited;
    }

    void read_layer(Node node, std::string_view type, LevelLayer layer) {
        if (type == "group") {
            layer.groups.push_back(layer.name);
            read_layers(node, layer);
            return;
        }
        if (type == "objectgroup") {
            layer.kind = LayerKind::objects;
            layer.objects_by_y = !node["draworder"].choice<bool>({"topdown", "index"});
            layer.objects = read_objects(node, layer.offset, level_, files_);
        } else if (type == "imagelayer") {
            read_image_layer(node, layer);
        } else {
            spend_on_cells(node, level_, files_.budget);
            tile_layers_.emplace_back(node, level_.layers.size());
        }
        level_.layers.push_back(std::move(layer));
    }

    void read_image_layer(Node node, LevelLayer& layer) {
        layer.kind = LayerKind::image;
        // Before Tiled 0.15, these were an image layer's offset.
        if (!node["offsetx"]) layer.offset += node.pair("x", "y");
        layer.repeat_x = node["repeatx"].flag(false);
        layer.repeat_y = node["repeaty"].flag(false);
        if (const std::optional<ImageFile> image = files_.image_of(node)) {
            layer.image = image->image;
            layer.image_size = Vec2(image->size);
            layer.image_source = Rect::at({}, layer.image_size);
        }
    }

    /// Other programs leave ids out, and Tiled then gives the next free ones.
    void number_objects() {
        std::int64_t next = std::max(root_["nextobjectid"].integer(0, INT32_MAX, 1), 1);
        for (const LevelLayer& layer : level_.layers)
            for (const LevelObject& object : layer.objects)
                next = std::max<std::int64_t>(next, std::stoll(object.id) + 1);
        for (LevelLayer& layer : level_.layers)
            for (LevelObject& object : layer.objects)
                if (object.id == "0") object.id = std::to_string(next++);
    }

    Node root_;
    TiledFiles& files_;
    Level level_;
    std::vector<std::pair<Node, std::size_t>> tile_layers_;
};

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
    return MapReader(root, files).read();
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
