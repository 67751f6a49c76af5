#include "save/map_layout.hpp"

#include "level/internal.hpp"

#include <reprise/assets/assets.hpp>
#include <reprise/core/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace reprise::detail {
namespace {

TilesetLayout layout_of(const LevelTileset& numbered) {
    const Tileset& set = *numbered.tileset;
    TilesetLayout layout{.name = set.name,
                         .id = set.id,
                         .first_id = numbered.first_id,
                         .count = static_cast<std::uint32_t>(set.tiles.size())};
    if (set.tiles.empty()) return layout;
    const TileKind& first = set.tiles.front();
    layout.image = first.image;
    if (std::ranges::all_of(set.tiles, [&](const TileKind& tile) { return tile.image == first.image; })) {
        const auto in_first_row = [&](const TileKind& tile) { return tile.source.y == first.source.y; };
        layout.columns = static_cast<std::uint32_t>(std::ranges::count_if(set.tiles, in_first_row));
    }
    return layout;
}

/// For each of `old`, its index in `now`, or -1. Each test pairs what the ones before it have left, in order.
template <class Item, class... Test>
std::vector<int> pair_up(const std::vector<Item>& old, const std::vector<Item>& now, const Test&... tests) {
    std::vector<int> places(old.size(), -1);
    std::vector<bool> taken(now.size());
    const auto pair_by = [&](const auto& is_same) {
        for (std::size_t i = 0; i < old.size(); ++i) {
            for (std::size_t j = 0; j < now.size() && places[i] < 0; ++j) {
                if (taken[j] || !is_same(old[i], now[j])) continue;
                places[i] = static_cast<int>(j);
                taken[j] = true;
            }
        }
    };
    (pair_by(tests), ...);
    return places;
}

// The name goes first, because a map that is made again or exported anew has other ids.
constexpr auto has_same_name = [](const auto& a, const auto& b) { return a.name == b.name; };
constexpr auto has_same_id = [](const auto& a, const auto& b) { return a.id == b.id && a.id != 0; };
constexpr auto has_same_name_and_id = [](const auto& a, const auto& b) { return a.name == b.name && a.id == b.id; };

class TileIds {
public:
    TileIds(const MapLayout& saved, const MapLayout& now) : saved_(saved.tilesets), now_(now.tilesets) {
        const auto has_same_image = [](const TilesetLayout& a, const TilesetLayout& b) { return a.image == b.image; };
        const auto has_both = [&](const auto& a, const auto& b) { return a.name == b.name && has_same_image(a, b); };
        places_ = pair_up(saved_, now_, has_both, has_same_name, has_same_id, has_same_image);
    }

    /// Nothing if the tile is gone. An id that no tileset had is the game's own, and stays.
    std::optional<std::uint32_t> now(std::uint32_t id) const {
        const auto old = std::ranges::find_if(
            saved_, [&](const TilesetLayout& set) { return id >= set.first_id && id - set.first_id < set.count; });
        if (old == saved_.end()) return id;
        const int place = places_[old - saved_.begin()];
        if (place < 0) return std::nullopt;
        const TilesetLayout& set = now_[place];
        std::uint64_t index = id - old->first_id;
        // Both editors keep a tile at its column and row when its image is widened.
        if (old->columns > 0 && set.columns > 0) {
            if (index % old->columns >= set.columns) return std::nullopt;
            index = index / old->columns * set.columns + index % old->columns;
        }
        return index < set.count ? std::optional{set.first_id + static_cast<std::uint32_t>(index)} : std::nullopt;
    }

private:
    const std::vector<TilesetLayout>&saved_, &now_;
    std::vector<int> places_;
};

/// Returns false if a tile is gone; its cell is then as the level has it.
bool renumber(ChangedCells& cells, const TileIds& ids) {
    bool all_found = true;
    const ChangedCells old = cells;
    for (const auto& [region, blocks] : *old.grid.regions) {
        for (const auto& [place, block] : *blocks) {
            std::vector<CellChange> changes = *block;
            for (CellChange& change : changes) {
                const std::optional<std::uint32_t> id = ids.now(change.tile.id);
                all_found = all_found && id;
                change = id ? CellChange{change.replaced, {*id, change.tile.flips}, change.tint}
                            : CellChange{.tint = change.tint};
            }
            if (changes != *block) cells.grid.edit(place) = std::move(changes);
        }
    }
    return all_found;
}

} // namespace

std::optional<MapLayout> layout_of(const Assets& assets, const TileMap& map) {
    if (!map.map) return std::nullopt;
    try {
        const Level& level = assets.get(map.map).level(map.level);
        MapLayout layout{map.map, map.level, level.name};
        for (const LevelLayer& layer : level.layers) layout.layers.push_back({layer.name, layer.id});
        for (const LevelTileset& set : level.tilesets) layout.tilesets.push_back(layout_of(set));
        return layout;
    } catch (const Error&) {
        return std::nullopt;
    }
}

void follow_map_edits(const Assets& assets, const MapLayout& saved, TileMap& map, FunctionRef<void(std::string)> lose) {
    const Level& file = assets.get(map.map);
    const std::string_view path = assets.path_of(map.map.id);
    // It meant the level that was the first.
    const bool is_first = file.levels.empty() || file.levels.front().name == saved.name;
    if (map.level.empty() && !is_first && std::ranges::count(file.levels, saved.name, &Level::name) == 1)
        map.level = saved.name;
    if (file.levels.empty() && !map.level.empty()) map.level = file.name;
    const std::optional<MapLayout> now = layout_of(assets, map);
    if (!now) {
        lose(fmt::format(R"(a TileMap was not loaded: "{}" no longer has the level "{}")", path, map.level));
        map.map = {};
        return;
    }
    if (now->layers == saved.layers && now->tilesets == saved.tilesets) return;

    const std::vector<int> places =
        pair_up(saved.layers, now->layers, has_same_name_and_id, has_same_name, has_same_id);
    const TileIds ids{saved, *now};
    std::vector<LayerChanges> old = std::exchange(map.changes, {});
    for (std::size_t i = 0; i < old.size(); ++i) {
        LayerChanges& layer = old[i];
        // Those that the game has added stay on top.
        const auto place =
            i < places.size() ? places[i] : std::ssize(now->layers) + static_cast<int>(i - places.size());
        if (place < 0 || place >= TileMap::max_layers) {
            if (layer.cells.grid.regions->empty()) continue;
            lose(fmt::format(R"(changed tiles were not loaded: "{}" no longer has the layer "{}")", path,
                             i < places.size() ? saved.layers[i].name : std::to_string(i)));
            continue;
        }
        if (!renumber(layer.cells, ids))
            lose(fmt::format(R"(changed tiles were not loaded: the tilesets of "{}" no longer have them)", path));
        if (place >= std::ssize(map.changes)) map.changes.resize(place + 1);
        map.changes[place] = std::move(layer);
        mix_into(map.revision, i, place);
    }
    for (const std::uint32_t id : std::exchange(map.solid_tiles, {})) {
        if (const std::optional<std::uint32_t> found = ids.now(id)) map.solid_tiles.push_back(*found);
    }
    for (const TilesetLayout& set : now->tilesets) mix_into(map.revision, set.first_id, set.count, set.columns);
}

} // namespace reprise::detail
