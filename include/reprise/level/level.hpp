#pragma once

#include <reprise/components/paint.hpp>
#include <reprise/core/asset.hpp>
#include <reprise/core/math.hpp>
#include <reprise/level/cell_grid.hpp>
#include <reprise/level/properties.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reprise {

class AssetSource;

/// What fills a cell. Tiles are numbered from 1 across all of a level's tilesets, and 0 is none.
struct Tile {
    /// The diagonal flip comes first. On a hexagonal level it turns the tile by 60 degrees instead.
    static constexpr std::uint8_t flip_x = 8, flip_y = 4, flip_diagonal = 2, turn_120 = 1;

    std::uint32_t id = 0;
    std::uint8_t flips = 0;

    constexpr explicit operator bool() const { return id != 0; }
    friend constexpr bool operator==(Tile, Tile) = default;
};

/// What a `LevelObject` was drawn as.
enum class ObjectShape { rectangle, ellipse, capsule, point, polygon, polyline, tile, text };

/// The words of a text object.
struct ObjectText {
    std::string text{};
    /// Pixels to the em.
    int size = 16;
    Color color = Color::rgb(0);
    bool wrap = false;
    /// Where they sit in the object's box: 0 is left or top, 0.5 the middle, 1 right or bottom.
    Vec2 align{};

    friend bool operator==(const ObjectText&, const ObjectText&) = default;
};

/// A Tiled object or an LDtk entity, or one of a tile's collision shapes. Places are in the level's pixels, with the
/// layer's offset and the level's projection applied; a collision shape's count from its tile's top left corner.
struct LevelObject {
    /// Tiled's number or LDtk's iid.
    std::string id{};
    std::string name{};
    /// Its class (Tiled) or identifier (LDtk). A tile object without one has its tile's.
    std::string type{};
    ObjectShape shape = ObjectShape::rectangle;
    /// The point that the editor shows as its position, and about which it turns.
    Vec2 position{};
    Vec2 center{};
    /// As the editor shows it, before turning and projection.
    Vec2 size{};
    float rotation = 0;
    /// Its corners in order, curves as many short sides. A point has one.
    std::vector<Vec2> outline{};
    /// The picture of a Tiled tile object, or of an LDtk entity.
    Tile tile{};
    Image image{};
    Rect image_source{};
    /// Where `image_source` is shown, which may be less or more than the outline.
    Rect image_area{};
    ObjectText text{};
    float opacity = 1;
    bool visible = true;
    /// Its own, over those of its template, its tile and its class.
    Properties properties{};

    /// The upright box around the outline.
    Rect bounds() const;
    /// Whether the outline encloses a pixel. Top and left edges count, as for a `Rect`.
    bool contains(Vec2 pixel) const;
    friend bool operator==(const LevelObject&, const LevelObject&) = default;
};

/// One step of an animated tile; `index` counts within the tileset.
struct TileFrame {
    int index = 0;
    int milliseconds = 0;

    friend bool operator==(TileFrame, TileFrame) = default;
};

/// What all tiles with one id share.
struct TileKind {
    Image image{};
    /// Empty for a gap in an image collection.
    Rect source{};
    std::string type{};
    Properties properties{};
    std::vector<LevelObject> shapes{};
    std::vector<TileFrame> animation{};

    friend bool operator==(const TileKind&, const TileKind&) = default;
};

/// A set of tiles, cut from one image or each with its own.
struct Tileset {
    std::string name{};
    /// For an image collection, the largest width and height among its tiles.
    Vec2i tile_size{};
    /// Added to the place where each tile is drawn.
    Vec2 offset{};
    /// The point of a tile object's box that is its position, from (0, 0) to (1, 1); by default Tiled's choice.
    std::optional<Vec2> object_anchor{};
    /// Whether tiles are drawn at the size of the level's cells rather than their own.
    bool fit_cells = false;
    /// Whether a tile that is drawn at another size keeps its proportions.
    bool keep_aspect = false;
    /// By index within the tileset.
    std::vector<TileKind> tiles{};
    Properties properties{};
    /// LDtk's uid, which outlasts a change of name. Tiled has none, and gives 0.
    int id = 0;
};

/// A tileset as one level numbers it. The levels of a world share their tilesets.
struct LevelTileset {
    std::uint32_t first_id = 1;
    std::shared_ptr<const Tileset> tileset{};
};

/// An LDtk tile that a plain grid cannot hold: it lies on another, is translucent, or is off its cell.
struct LooseTile {
    Vec2i cell{};
    Tile tile{};
    Vec2 shift{};
    float opacity = 1;
    /// Those with a higher order are drawn later.
    int order = 0;
};

/// The meaning of one number in an LDtk IntGrid layer.
struct GridValue {
    int value = 0;
    std::string name{};
    Color color{};
};

/// Which of a `LevelLayer`'s members are set.
enum class LayerKind { tiles, objects, image };

/// One layer. Groups are flattened, and their offset, opacity, tint, parallax and hiding are folded into each member.
struct LevelLayer {
    LayerKind kind = LayerKind::tiles;
    std::string name{};
    std::string type{};
    /// The names of the groups around it, outermost first.
    std::vector<std::string> groups{};
    bool visible = true;
    float opacity = 1;
    Color tint{};
    Blend blend = Blend::alpha;
    Vec2 offset{};
    /// 1 moves with the world, 0 stays on the screen.
    Vec2 parallax{1, 1};
    /// Its own, over those of its class and its groups.
    Properties properties{};

    /// The level's grid, except in LDtk, where each layer has its own cell size. `offset` is not in it.
    CellGrid grid{};
    Cells<Tile> tiles{};
    /// Sorted by cell, and drawn after `tiles`.
    std::vector<LooseTile> loose_tiles{};
    /// An IntGrid's numbers, 0 being empty, and their meanings.
    Cells<int> values{};
    std::vector<GridValue> legend{};
    /// Whether the numbers are drawn in their colours, as LDtk does for an IntGrid with no tileset.
    bool shows_values = false;

    /// In the file's order.
    std::vector<LevelObject> objects{};
    /// Whether objects lower on the screen are drawn later, whatever their order.
    bool objects_by_y = true;

    /// `image_source` of the image is drawn at `offset`, `image_size` large.
    Image image{};
    Rect image_source{};
    Vec2 image_size{};
    bool repeat_x = false, repeat_y = false;

    /// Tiled's layer id or LDtk's layerDefUid, which outlast a change of name or order; 0 if the file has none.
    int id = 0;
    /// Set by LDtk's parallax scaling: the layer is drawn at this scale, about its top left corner. Its parallax then
    /// counts from the level's top left corner, not from `Level::parallax_origin`.
    std::optional<float> parallax_scale{};
};

/// The order in which an orthogonal level's tiles are drawn, row by row.
enum class TileOrder { right_down, right_up, left_down, left_up };

/// What made a level.
enum class LevelEditor { tiled, ldtk };

/// What a `Map` loads as. A Tiled map is one level; a Tiled world or an LDtk project has no layers, but `levels`.
struct Level {
    /// The file's name without its extension, or LDtk's identifier.
    std::string name{};
    /// The file that describes it, for messages.
    std::string file{};
    LevelEditor editor = LevelEditor::tiled;
    std::string type{};
    CellGrid grid{};
    /// In cells, as the file gives it.
    Vec2i size{};
    bool infinite = false;
    /// Its cells: `size` from (0, 0) or, if it is infinite, the 16x16 blocks that hold a tile.
    CellArea area{};
    /// The box around it, in its own pixels.
    Rect bounds{};
    TileOrder order = TileOrder::right_down;
    std::optional<Color> background{};
    /// While the middle of the view is at this point, parallax moves no layer.
    Vec2 parallax_origin{};
    /// By rising first id.
    std::vector<LevelTileset> tilesets{};
    /// The bottom one first.
    std::vector<LevelLayer> layers{};
    Properties properties{};

    std::vector<Level> levels{};
    /// For one of `levels`: its place in its world, and the name of that world if the project has several.
    Vec2 position{};
    int depth = 0;
    std::string world{};

    /// The one of `levels` with that name, or "World/Name"; for no name the first, or this if there are none.
    /// Throws an `Error` with the nearest name if there is no such level.
    const Level& level(std::string_view level_name = {}) const;
    /// The index of the first layer with that name; throws likewise.
    int layer_index(std::string_view layer_name) const;
    /// The layer at `layer_index`.
    const LevelLayer& layer(std::string_view layer_name) const;

    /// Null for no tile and for an id that no tileset has.
    const TileKind* kind_of(Tile tile) const;
    /// The tileset among whose ids the tile falls, or null.
    const LevelTileset* tileset_of(Tile tile) const;

    /// The objects of a class in any case, on hidden layers too, in the file's order.
    std::vector<const LevelObject*> objects(std::string_view class_name) const;
    /// The object with that id, or null.
    const LevelObject* find_object(std::string_view id) const;
    /// The level that holds the object with that id: this or one of `levels`; or null.
    const Level* level_with(std::string_view object_id) const;
    /// The cells of `area` that an object marks, row by row. A point or a shape of no size marks its own cell, a line
    /// those that it passes, any other shape those whose centres it holds.
    std::vector<Vec2i> cells_of(const LevelObject& object) const;
    /// The cells that the objects of a class mark, each once, in the order of the objects.
    std::vector<Vec2i> cells_marked(std::string_view class_name) const;
    /// Whether any layer, hidden or not, has a tile in that cell for which `property` is true (on the tile or on its
    /// layer), or an IntGrid value of that name.
    bool has(Vec2i cell, std::string_view property) const;

    /// About how many bytes its cells, tiles and objects take.
    std::size_t memory() const;
    /// Reads a Tiled map, world or tileset (a level with no layers), or an LDtk project.
    static Level load(const AssetSource& source);
};

} // namespace reprise
