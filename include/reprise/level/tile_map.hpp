#pragma once

#include <reprise/core/describe.hpp>
#include <reprise/core/detail/shared_grid.hpp>
#include <reprise/level/level.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

class Assets;
class World;

/// What a game has done to one cell.
struct CellChange {
    /// Whether `tile` stands in for all that the level has there.
    bool replaced = false;
    Tile tile{};
    Color tint{};

    friend bool operator==(const CellChange&, const CellChange&) = default;
};

namespace detail {

/// Like `Cells<CellChange>`, but copy-on-write, so that snapshots share the blocks that are unchanged.
struct ChangedCells {
    static constexpr int block_bits = 4;
    static constexpr Vec2i place_of(Vec2i cell) { return {cell.x >> block_bits, cell.y >> block_bits}; }

    CellChange at(Vec2i cell) const;
    /// Copies the cell's block first if a snapshot shares it.
    void set(Vec2i cell, const CellChange& change);

    SharedGrid<std::vector<CellChange>> grid{};
};

} // namespace detail

template <>
struct Describe<detail::ChangedCells> {
    struct Saved {
        detail::SharedGrid<std::vector<CellChange>> grid{};
        /// Release 0.1's layout, by top left cell. It is only read.
        std::map<Vec2i, std::vector<CellChange>> blocks{};
    };
    static Saved save(const detail::ChangedCells& cells) { return {cells.grid}; }
    static detail::ChangedCells load(Saved saved);
    static void restore(detail::ChangedCells& cells, Saved&& saved) { cells = load(std::move(saved)); }
};

namespace detail {

/// What a game has done to one layer.
struct LayerChanges {
    ChangedCells cells{};
    std::optional<bool> visible{};
    /// Stands in for the layer's property `layer`.
    std::optional<int> sprite_layer{};
};

} // namespace detail

/// The form in which an IntGrid value is solid, where that is not a plain block: `{"ramp", {{0, 1}, {1, 0}, {1, 1}}}`.
struct ValueShape {
    /// The value's name, or its number as text.
    std::string value{};
    /// In fractions of the cell, from its top left; empty is the whole cell.
    std::vector<Vec2> outline{};
    /// Whether it stops only what comes down on it.
    bool one_way = false;
};

/// Puts a level in a scene, moved by the position of the entity's `Transform` if it has one:
///
///     TileMap{assets::island}                               // a Tiled map
///     TileMap{assets::castle, "Cellar"}                     // a level of an LDtk project or a Tiled world
///     TileMap{.map = assets::dungeon, .size = {80, 50}}     // empty, with a Tiled tileset
///     TileMap{.size = {80, 50}, .tileset = assets::tiles}   // empty, with an image of 16x16 tiles
///
/// The asset never changes. What a game does to the level is kept here, and so is saved and replayed.
/// A `layer_index` counts the level's layers from the bottom; those past the last are empty layers on top.
struct TileMap {
    static constexpr int max_layers = 1024;

    Map map{};
    std::string level{};

    /// For a level built in code: its size in cells.
    Vec2i size{};
    /// Used if there is no `map`. Its tiles are numbered from 1, row by row.
    Image tileset{};
    Vec2i tile_size{16, 16};
    /// How its cells lie, if not side by side at the tiles' size.
    std::optional<CellGrid> grid{};
    /// The ids of tiles that are solid, beside those with the property `solid`.
    std::vector<std::uint32_t> solid_tiles{};
    /// The IntGrid values that are solid, each by its name or its number as text. If none is listed, all are.
    std::vector<std::string> solid_values{};
    /// These values are solid too.
    std::vector<ValueShape> value_shapes{};

    /// The `Sprite` layer on which it is drawn. A map layer with the int property `layer` moves itself, and those above
    /// it, to that one.
    int layer = -100;
    /// Tile and text objects are drawn as scenery, except those of these classes.
    std::vector<std::string> hidden_objects{};

    // Internal state
    /// By layer; the functions below write it.
    std::vector<detail::LayerChanges> changes{};
    /// A digest of each `set` so far that changed something: what was made from the tiles holds while this does.
    std::uint64_t revision = 0;

    /// Puts a tile in a cell, or with `{}` empties it. Only the first change in a 16x16 block, or the first since a
    /// snapshot or a `MapCollider` took a copy, allocates.
    void set(Vec2i cell, Tile tile, int layer_index = 0);
    /// `set` for each of the cells.
    void fill(CellArea cells, Tile tile, int layer_index = 0);
    /// Multiplies the pixels of whatever is in a cell: light, fog, a highlight.
    void tint(Vec2i cell, Color color, int layer_index = 0);
    /// Shows or hides a layer, whatever the level says.
    void show(int layer_index, bool visible = true);
    /// Draws this layer, and those above it, on that `Sprite` layer.
    void set_sprite_layer(int layer_index, int sprite_layer);
};

/// A `TileMap` as it is now, in the scene's pixels. Making one allocates nothing; keep it no longer than a reference to
/// the component.
class MapView {
public:
    /// The scene's one `TileMap`. Throws an `Error` if it has none, or several.
    explicit MapView(const World& world);
    /// That entity's.
    MapView(const World& world, Entity entity);
    /// One that is in no scene.
    MapView(const Assets& assets, const TileMap& map, Vec2 position = {});

    /// The level as it was loaded, in its own pixels; an empty one for a map that has only a `tileset`.
    const Level& level() const { return *level_; }
    /// The component that it views.
    const TileMap& component() const { return *map_; }
    /// The map's position in the scene.
    Vec2 position() const { return position_; }
    /// How its cells lie in its own pixels.
    const CellGrid& grid() const { return added_layer_.grid; }
    /// The cells that the map has.
    CellArea area() const;
    /// The box around the level: a camera's bounds.
    Rect bounds() const;

    /// The cell at a point of the scene.
    Vec2i cell_at(Vec2 pixel) const { return grid().cell_at(pixel - position_); }
    /// The middle of a cell, in the scene's pixels.
    Vec2 center_of(Vec2i cell) const { return grid().center_of(cell) + position_; }

    /// The level's layers and those that the game has added.
    int layer_count() const;
    /// A layer as it was loaded; an empty one if the game added it.
    const LevelLayer& layer(int layer_index) const;
    /// The tile in one of the layer's own cells. Where LDtk stacks tiles, it is the top one.
    Tile tile(Vec2i cell, int layer_index = 0) const;
    /// What the game has done to a cell.
    CellChange change(Vec2i cell, int layer_index = 0) const;
    /// The IntGrid value of a cell, or 0.
    int value(Vec2i cell, int layer_index) const { return layer(layer_index).values.at(cell); }
    /// The properties of the tile in a cell; none if it is empty.
    const Properties& properties(Vec2i cell, int layer_index = 0) const;

    /// `Level::has`, with the game's changes.
    bool has(Vec2i cell, std::string_view property) const;
    /// Whether a cell is outside `area`, or holds a solid tile or IntGrid value.
    bool solid(Vec2i cell) const;

private:
    const TileMap* map_;
    const Level* level_;
    Vec2 position_;
    /// What every added layer starts as.
    LevelLayer added_layer_;
};

} // namespace reprise
