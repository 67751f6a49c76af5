#pragma once

#include "level/loading.hpp"

#include <map>
#include <memory>
#include <optional>

// Tiled's XML and JSON have the same members under nearly the same names, so each reader takes a `Node` of either.

namespace reprise::detail {

/// What a class can be given to. A project may have classes of one name for different uses.
enum class ClassUse { property, map, layer, object, tile, tileset };

/// The classes of the Tiled project that a map belongs to. A map holds only the members that were set, and names no
/// project, so the nearest one at or above its folder is taken. None is read until a class is asked for.
class TiledClasses {
public:
    /// The map or tileset whose project the calls that follow use.
    void look_from(const AssetSource& map);

    /// The properties that `owner` sets. A value of a class has all its members, each with its type.
    Properties set_on(Node owner);
    /// `own` over the defaults of the class `name`, if there is one.
    Properties with_defaults(Node place, ClassUse use, std::string_view name, Properties own);
    /// Both, for a map, a layer or a tileset.
    Properties properties_of(Node owner, ClassUse use) {
        return with_defaults(owner, use, owner["class"].text(""), set_on(owner));
    }

private:
    struct Member {
        /// Tiled's name for its type, which an empty default does not show.
        std::string type;
        Property fallback;
        /// The path of the file that defines it, from which the files in its default count.
        std::string origin;
    };
    using Class = std::map<std::string, Member>;
    using Project = std::map<std::pair<ClassUse, std::string>, std::shared_ptr<const Class>>;

    const Class* find(ClassUse use, std::string_view name);
    const Project& project_in(const std::string& relative);
    static void read_classes(Node root, Project& project);
    /// `origin` is the path of the file that holds the value.
    void complete(Node place, const std::string& origin, Property& value, int depth);
    Property default_of(Node place, const Member& member, int depth);

    std::optional<AssetSource> map_;
    const Project* project_ = nullptr;
    /// By folder; empty for one that has none.
    std::map<std::string, Project> projects_;
    /// Nested classes multiply, so what they add is counted as it is made.
    LevelBudget budget_;
};

/// The tilesets, templates and images that a map or a world refers to, each read once.
class TiledFiles {
public:
    explicit TiledFiles(MissingFiles& missing) : missing_(missing) {}

    /// The root of the file whose path is the text of `file`, unless it is missing; `what` names it in messages.
    std::optional<Node> open(Node file, std::string_view what);
    /// The tileset that `node` holds or refers to; an empty one if it is missing.
    std::shared_ptr<const Tileset> tileset(Node node);
    /// The image of a tileset, tile or image layer; nothing if it has none, or it is missing.
    std::optional<ImageFile> image_of(Node owner);

    LevelBudget budget;
    TiledClasses classes;

private:
    MissingFiles& missing_;
    std::map<std::string, std::unique_ptr<Document>> documents_;
    std::map<std::string, std::shared_ptr<const Tileset>> tilesets_;
    std::map<std::string, ImageFile> images_;
};

/// The class of anything that has one: Tiled calls it `class` in some places and versions, and `type` in others.
std::string class_of(Node node);

/// A property, a list's item, or a member in the definition of a class.
Property read_property(Node node);
/// The properties of `owner`. Tiled 1.0 and 1.1 wrote them to JSON as two objects, the second of which has the types.
Properties read_properties(Node owner);
Properties read_properties(Node values, Node types);

Tileset read_tileset(Node node, TiledFiles& files);

/// Splits a global tile id from its flags.
Tile tile_from_gid(std::uint32_t gid);

/// Fails at `place` because no tileset of `level` has that tile; `what` is the thing that holds it.
[[noreturn]] void fail_unknown_tile(Node place, const Level& level, Tile tile, std::string_view what);

/// Counts a tile layer's cells against the limit, without unpacking them.
void spend_on_cells(Node layer, const Level& level, LevelBudget& budget);

/// The tiles of a tile layer, in whichever encoding.
Cells<Tile> read_cells(Node layer, const Level& level);

inline constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// A tile layer that is compressed with Zstandard.
struct ZstdLayer {
    /// Where it says so.
    Node compression;
    /// Its data, or each chunk's, with the bytes that this unpacks to.
    std::vector<std::pair<Node, std::string>> patches{};
};

/// Nothing for any other tile layer.
std::optional<ZstdLayer> unpack_zstd_layer(Node layer, const Level& level);

/// The objects of an object layer, moved by `offset`. A template may bring a tileset that `level` does not have yet.
std::vector<LevelObject> read_objects(Node layer, Vec2 offset, Level& level, TiledFiles& files);

/// The isometric grid in which Tiled lays out a map with that many rows.
CellGrid isometric_grid(Vec2i cell_size, int rows);

/// A map whose tile layers have been counted against the limit, but not yet unpacked. It needs its `Document`.
struct PackedMap {
    Level level{};
    /// Each with its index among the level's layers.
    std::vector<std::pair<Node, std::size_t>> tile_layers{};
};

PackedMap read_tiled_map(Node root, TiledFiles& files);
Level unpack_map(PackedMap map);
Level read_tiled_world(Node root, TiledFiles& files);

} // namespace reprise::detail
