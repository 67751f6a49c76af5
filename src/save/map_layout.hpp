#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/level/tile_map.hpp>

// A `TileMap` holds its changes by layer index and tile id, and an edit of the map can shift both. So a save says what
// they stood for.
namespace reprise::detail {

struct LayerLayout {
    std::string name{};
    int id = 0;

    friend bool operator==(const LayerLayout&, const LayerLayout&) = default;
};

struct TilesetLayout {
    std::string name{};
    int id = 0;
    Image image{}; ///< of its first tile
    std::uint32_t first_id = 0;
    std::uint32_t count = 0;
    std::uint32_t columns = 0; ///< 0 for a collection of images

    friend bool operator==(const TilesetLayout&, const TilesetLayout&) = default;
};

struct MapLayout {
    Map map{};
    std::string level{}; ///< as the `TileMap` asks for it
    std::string name{};  ///< of the level that this gave
    std::vector<LayerLayout> layers{};
    std::vector<TilesetLayout> tilesets{};

    friend bool operator==(const MapLayout&, const MapLayout&) = default;
};

/// Nothing if it has no map, or that cannot be loaded.
std::optional<MapLayout> layout_of(const Assets& assets, const TileMap& map);

/// Moves the changes that were made to a map of the layout `saved` to where they belong now. Calls `lose` with each
/// kind of change that has no place any more.
void follow_map_edits(const Assets& assets, const MapLayout& saved, TileMap& map, FunctionRef<void(std::string)> lose);

} // namespace reprise::detail
