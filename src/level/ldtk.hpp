#pragma once

#include "level/loading.hpp"

#include <reprise/assets/pixels.hpp>

#include <map>

namespace reprise::detail {

struct LdtkTileset {
    LevelTileset entry{};
    Image image{};
    std::optional<AssetSource> file{};
    /// Why its image cannot be shown, if it cannot.
    std::string problem{};
    int columns = 0, rows = 0, padding = 0, pitch = 1;
};

/// What the levels of an LDtk project share while they are read.
struct LdtkProject {
    /// Paths count from its file, even in a level that has a file of its own.
    Node root;
    MissingFiles& missing;
    LevelBudget budget{};
    /// The definitions, by `uid`.
    std::map<int, LdtkTileset> tilesets{};
    std::map<int, Node> layers{}, entities{};
    /// Every tileset, by rising first id.
    std::vector<LevelTileset> level_tilesets{};

    // Images, by path, so that each is read or made once
    std::map<std::string, ImageFile> backgrounds{};
    std::map<std::string, Pixels> tileset_pixels{};
    std::map<std::string, Image> tiled_images{};
    double tiled_pixels = 0;
};

void read_ldtk_definitions(LdtkProject& project);

/// The fields of a level or an entity. Points count in the cells of `layer`.
Properties read_ldtk_fields(Node owner, const LevelLayer& layer, const LdtkProject& project);

LevelObject read_ldtk_entity(Node node, const LevelLayer& layer, LdtkProject& project);

LevelLayer read_ldtk_layer(Node node, LdtkProject& project);

/// A list of two numbers.
Vec2 ldtk_pair(Node list);

} // namespace reprise::detail
