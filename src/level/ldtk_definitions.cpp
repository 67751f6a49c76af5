#include "level/ldtk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

int ldtk_uid(Node node) { return node.integer(0, INT32_MAX); }

/// An enum tag becomes a property that is true, and custom data the text "data".
void read_tile_metadata(Node node, Tileset& tileset, LevelBudget& budget) {
    const auto add = [&](Node id, Property property) {
        const int index = id.integer(0, INT32_MAX);
        if (index >= std::ssize(tileset.tiles)) return;
        budget.spend_on(id, Properties{{property}});
        tileset.tiles[index].properties.all.push_back(std::move(property));
    };
    for (const Node tag : node["enumTags"].items())
        for (const Node id : tag["tileIds"].items())
            add(id, {.name = std::string(tag["enumValueId"].text()), .kind = PropertyKind::boolean, .number = 1});
    for (const Node note : node["customData"].items())
        add(note["tileId"], {.name = "data", .kind = PropertyKind::text, .text = std::string(note["data"].text())});
}

void read_ldtk_tileset(Node node, LdtkProject& project) {
    const AssetSource& source = project.root.source();
    LdtkTileset atlas;
    const Vec2i saved{node["pxWid"].integer(0, max_tile_side), node["pxHei"].integer(0, max_tile_side)};
    Vec2i size = saved;
    const std::string_view file = node["relPath"].text("");
    if (file.empty()) {
        atlas.problem = node["embedAtlas"] ? "LDtk's built-in icons are not supported" : "the tileset has no image";
    } else if (project.missing.finds(source, node["relPath"], "image")) {
        const ImageFile image = read_image_file(source, node["relPath"]);
        atlas.image = image.image;
        atlas.file = source.sibling(file);
        size = image.size;
        if (size != saved)
            node["relPath"].warn(fmt::format("the image was {}x{} when the project was saved, but is now {}x{}",
                                             saved.x, saved.y, size.x, size.y));
    }

    const int side = node["tileGridSize"].integer(1, max_tile_side);
    atlas.padding = node["padding"].integer(0, max_tile_side, 0);
    atlas.pitch = side + node["spacing"].integer(0, max_tile_side, 0);
    // Unlike Tiled, LDtk counts a last column or row that the image cuts short.
    const auto count = [&](int length) {
        return std::max(length - atlas.padding * 2 + atlas.pitch - 1, 0) / atlas.pitch;
    };
    atlas.columns = count(saved.x);
    atlas.rows = count(saved.y);
    project.budget.spend_tiles(node, std::int64_t{atlas.columns} * atlas.rows);

    Tileset tileset{
        .name = std::string(node["identifier"].text("")), .tile_size = {side, side}, .id = ldtk_uid(node["uid"])};
    for (int index = 0; index < atlas.columns * atlas.rows; ++index) {
        const Vec2i corner =
            Vec2i{index % atlas.columns, index / atlas.columns} * atlas.pitch + Vec2i{atlas.padding, atlas.padding};
        const Vec2i part{std::min(side, size.x - corner.x), std::min(side, size.y - corner.y)};
        tileset.tiles.push_back({.image = atlas.image, .source = Rect::at(Vec2(corner), Vec2(part))});
    }
    read_tile_metadata(node, tileset, project.budget);

    std::vector<LevelTileset>& all = project.level_tilesets;
    if (!all.empty())
        atlas.entry.first_id = all.back().first_id + static_cast<std::uint32_t>(all.back().tileset->tiles.size());
    atlas.entry.tileset = std::make_shared<const Tileset>(std::move(tileset));
    all.push_back(atlas.entry);
    project.tilesets.emplace(ldtk_uid(node["uid"]), std::move(atlas));
}

} // namespace

void read_ldtk_definitions(LdtkProject& project) {
    const Node defs = project.root["defs"].required();
    for (const Node node : defs["tilesets"].items()) read_ldtk_tileset(node, project);
    for (const Node node : defs["layers"].items()) project.layers.emplace(ldtk_uid(node["uid"]), node);
    for (const Node node : defs["entities"].items()) project.entities.emplace(ldtk_uid(node["uid"]), node);
}

} // namespace reprise::detail
