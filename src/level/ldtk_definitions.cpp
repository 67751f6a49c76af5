#include "level/ldtk.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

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

/// Which of a tile's `tile_length` pixels goes to place `at` of `length`. The part between its borders repeats.
int tiled_pixel(int at, int length, int tile_length, int near_border, int far_border) {
    if (at < near_border) return at;
    if (at >= length - far_border) return tile_length - (length - at);
    return near_border + (at - near_border) % std::max(tile_length - near_border - far_border, 1);
}

} // namespace

LdtkDefinitions::LdtkDefinitions(Node defs, LevelBudget& budget, MissingFiles& missing) : project_(defs.source()) {
    for (const Node node : defs["tilesets"].items()) read_atlas(node, budget, missing);
    for (const Node node : defs["layers"].items()) layers_.emplace(ldtk_uid(node["uid"]), node);
    for (const Node node : defs["entities"].items()) entities_.emplace(ldtk_uid(node["uid"]), node);
}

void LdtkDefinitions::read_atlas(Node node, LevelBudget& budget, MissingFiles& missing) {
    Atlas atlas;
    const Vec2i saved{node["pxWid"].integer(0, max_tile_side), node["pxHei"].integer(0, max_tile_side)};
    Vec2i size = saved;
    const std::string_view file = node["relPath"].text("");
    if (file.empty()) {
        atlas.lack = node["embedAtlas"] ? "LDtk's built-in icons are not supported" : "the tileset has no image";
    } else if (missing.finds(project_, node["relPath"], "image")) {
        const ImageFile image = read_image_file(project_, node["relPath"]);
        atlas.image = image.image;
        atlas.path = path_from(node.source(), file);
        atlas.file = project_.sibling(file);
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
    budget.spend_tiles(node, std::int64_t{atlas.columns} * atlas.rows);

    Tileset tileset{
        .name = std::string(node["identifier"].text("")), .tile_size = {side, side}, .id = ldtk_uid(node["uid"])};
    for (int index = 0; index < atlas.columns * atlas.rows; ++index) {
        const Vec2i corner =
            Vec2i{index % atlas.columns, index / atlas.columns} * atlas.pitch + Vec2i{atlas.padding, atlas.padding};
        const Vec2i part{std::min(side, size.x - corner.x), std::min(side, size.y - corner.y)};
        tileset.tiles.push_back({.image = atlas.image, .source = Rect::at(Vec2(corner), Vec2(part))});
    }
    read_tile_metadata(node, tileset, budget);

    if (!tilesets_.empty())
        atlas.entry.first_id =
            tilesets_.back().first_id + static_cast<std::uint32_t>(tilesets_.back().tileset->tiles.size());
    atlas.entry.tileset = std::make_shared<const Tileset>(std::move(tileset));
    tilesets_.push_back(atlas.entry);
    atlases_.emplace(ldtk_uid(node["uid"]), std::move(atlas));
}

const LdtkDefinitions::Atlas& LdtkDefinitions::atlas(Node uid) const {
    const auto found = atlases_.find(ldtk_uid(uid));
    if (found == atlases_.end()) uid.fail(fmt::format("the project defines no tileset {}", ldtk_uid(uid)));
    return found->second;
}

const LdtkDefinitions::Atlas* LdtkDefinitions::atlas_of_picture(Node tile) const {
    const auto found = atlases_.find(tile["tilesetUid"].integer(INT32_MIN, INT32_MAX, -1));
    if (found != atlases_.end()) return &found->second;
    tile.warn("its tileset has been deleted, so it has no picture");
    return nullptr;
}

Image LdtkDefinitions::tiled_image(const Atlas& atlas, Rect source, Vec2 size, const std::array<int, 4>& borders) {
    const auto [top, right, bottom, left] = borders;
    const std::string label = fmt::format("{},{} {}x{} tiled to {}x{} within {} {} {} {}", source.x, source.y,
                                          source.width, source.height, size.x, size.y, top, right, bottom, left);
    Image& image = tiled_images_[atlas.path + label];
    const float farthest = std::max({size.x, size.y, source.right(), source.bottom(), -source.x, -source.y});
    if (image || farthest > max_tile_side || tiled_pixels_ + double{size.x} * size.y > max_tiled_pixels) return image;

    Pixels& from = atlas_pixels_[atlas.path];
    if (from.colors.empty()) from = Pixels::load(*atlas.file);
    Pixels to = blank_pixels({static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y))});
    tiled_pixels_ += static_cast<double>(to.colors.size());
    const CellArea tile{static_cast<int>(source.x), static_cast<int>(source.y), static_cast<int>(source.width),
                        static_cast<int>(source.height)};
    const CellArea readable = tile.clipped({0, 0, from.width, from.height});
    for (int y = 0; y < to.height; ++y) {
        for (int x = 0; x < to.width; ++x) {
            const Vec2i at{tile.x + tiled_pixel(x, to.width, tile.width, left, right),
                           tile.y + tiled_pixel(y, to.height, tile.height, top, bottom)};
            if (readable.contains(at)) to.at(x, y) = from.at(at.x, at.y);
        }
    }
    return image = atlas.file->derive(label, std::move(to));
}

std::optional<Node> LdtkDefinitions::entity(Node uid) const {
    const auto found = entities_.find(uid.integer(0, INT32_MAX, -1));
    return found == entities_.end() ? std::nullopt : std::optional{found->second};
}

Node LdtkDefinitions::layer(Node uid) const {
    const auto found = layers_.find(ldtk_uid(uid));
    if (found == layers_.end()) uid.fail(fmt::format("the project defines no layer {}", ldtk_uid(uid)));
    return found->second;
}

} // namespace reprise::detail
