#include "level/ldtk.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

/// The project's default if a layer has it, or else the bottom layer's.
Vec2i main_cell_size(const std::vector<LevelLayer>& top_first, Node root) {
    const int side = root["defaultGridSize"].integer(1, max_tile_side, 16);
    const auto has_default = [&](const LevelLayer& layer) { return layer.grid.cell_size.x == side; };
    if (top_first.empty() || std::any_of(top_first.begin(), top_first.end(), has_default)) return {side, side};
    return top_first.back().grid.cell_size;
}

void read_background(Node node, Level& level, LdtkProject& project) {
    const Node file = node["bgRelPath"], place = node["__bgPos"];
    // Many levels share one background.
    const auto [entry, is_new] = project.backgrounds.try_emplace(std::string(file.text()));
    if (is_new && project.missing.finds(project.root.source(), file, "image"))
        entry->second = read_image_file(project.root.source(), file);
    const ImageFile& image = entry->second;
    LevelLayer layer{.kind = LayerKind::image, .name = "Background", .grid = level.grid, .image = image.image};
    if (node["bgPos"].text("") == "Repeat") {
        layer.image_size = level.bounds.size();
        const Vec2 pivot = node.pair("bgPivotX", "bgPivotY");
        layer.image_source = Rect::at((Vec2(image.size) - layer.image_size) * pivot, layer.image_size);
    } else {
        const std::vector<Node> crop = place["cropRect"].items();
        if (crop.size() != 4) place["cropRect"].expected("four numbers");
        layer.image_source = {crop[0].number(), crop[1].number(), crop[2].number(), crop[3].number()};
        layer.image_size = layer.image_source.size() * ldtk_pair(place["scale"]);
        layer.offset = ldtk_pair(place["topLeftPx"]);
    }
    level.layers.push_back(std::move(layer));
}

Level read_ldtk_level(Node node, LdtkProject& project) {
    Level level{.name = std::string(node["identifier"].text()), .file = node.source().name()};
    level.editor = LevelEditor::ldtk;
    level.depth = node["worldDepth"].integer(INT32_MIN, INT32_MAX, 0);
    level.background = node["__bgColor"].color();
    project.budget.spend_bytes(node, sizeof level + project.level_tilesets.size() * sizeof(LevelTileset));
    level.tilesets = project.level_tilesets;
    const Vec2i pixels{node["pxWid"].integer(1, 1 << 24), node["pxHei"].integer(1, 1 << 24)};
    level.bounds = Rect::at({}, Vec2(pixels));
    level.parallax_origin = level.bounds.center();

    // LDtk lists the top layer first.
    for (const Node layer : node["layerInstances"].required().items())
        level.layers.push_back(read_ldtk_layer(layer, project));
    level.grid.cell_size = main_cell_size(level.layers, project.root);
    if (node["bgRelPath"] && node["__bgPos"]) read_background(node, level, project);
    std::reverse(level.layers.begin(), level.layers.end());

    const int side = level.grid.cell_size.x;
    level.size = {(pixels.x + side - 1) / side, (pixels.y + side - 1) / side};
    level.area = {0, 0, level.size.x, level.size.y};
    LevelBudget().spend_cells(node, level.area);
    level.properties = read_ldtk_fields(node, {.grid = level.grid}, project);
    return level;
}

Level read_external_level(Node file, LdtkProject& project) {
    const Document document(file.source().sibling(file.text(), "level", file.line()));
    expect_room_for(document);
    return read_ldtk_level(document.root(), project);
}

void read_ldtk_world(Node world, std::string_view name, std::vector<Level>& levels, LdtkProject& project) {
    // A linear layout keeps no positions: each level follows the last.
    const std::string_view layout = world["worldLayout"].text("");
    const Vec2 along{layout == "LinearHorizontal" ? 1.f : 0.f, layout == "LinearVertical" ? 1.f : 0.f};
    Vec2 next;
    for (const Node node : world["levels"].items()) {
        const bool external = !node["layerInstances"];
        if (external && !project.missing.finds(project.root.source(), node["externalRelPath"], "level")) continue;
        Level level = external ? read_external_level(node["externalRelPath"], project) : read_ldtk_level(node, project);
        level.world = name;
        level.position = along == Vec2{} ? node.pair("worldX", "worldY") : next;
        next += along * level.bounds.size();
        levels.push_back(std::move(level));
    }
}

} // namespace

Level read_ldtk(Node root, MissingFiles& missing) {
    if (root["layerInstances"])
        root.source().fail("this is one level of an LDtk project; open the project's .ldtk file");
    LdtkProject project{root, missing};
    read_ldtk_definitions(project);
    Level whole{.name = stem_of(root.source().path()), .file = root.source().name(), .editor = LevelEditor::ldtk};
    whole.background = root["bgColor"].color();
    read_ldtk_world(root, "", whole.levels, project);
    for (const Node world : root["worlds"].items())
        read_ldtk_world(world, world["identifier"].text(), whole.levels, project);
    if (whole.levels.empty()) root.source().fail("the project has no levels");
    return whole;
}

} // namespace reprise::detail
