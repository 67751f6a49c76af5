#include "level/property_values.hpp"
#include "level/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

class TilesetReader {
public:
    TilesetReader(Node node, TiledFiles& files) : node_(node), grid_(node["grid"]), files_(files) {}

    Tileset read() {
        set_.name = node_["name"].text("");
        set_.offset = node_["tileoffset"].pair("x", "y");
        set_.fit_cells = node_["tilerendersize"].choice<bool>({"tile", "grid"});
        set_.keep_aspect = node_["fillmode"].choice<bool>({"stretch", "preserve-aspect-fit"});
        set_.properties = files_.classes.properties_of(node_, ClassUse::tileset);
        read_object_anchor();
        if (const std::optional<ImageFile> image = files_.image_of(node_)) cut(*image);
        read_tiles();
        for (const auto& [tile, index] : animated_) check_animation(tile, set_.tiles[index]);
        return std::move(set_);
    }

private:
    /// Tiled keeps an animation when one of its tiles is removed.
    void check_animation(Node tile, TileKind& kind) const {
        const auto lost = std::find_if(kind.animation.begin(), kind.animation.end(), [&](TileFrame frame) {
            return frame.index >= std::ssize(set_.tiles) || set_.tiles[frame.index].source.empty();
        });
        if (lost == kind.animation.end()) return;
        tile.warn(
            fmt::format("its animation is left out: it shows tile {}, which the tileset does not have", lost->index));
        kind.animation.clear();
    }

    void read_object_anchor() {
        const int place = node_["objectalignment"].choice({"unspecified", "topleft", "top", "topright", "left",
                                                           "center", "right", "bottomleft", "bottom", "bottomright"});
        if (place > 0) set_.object_anchor = Vec2(Vec2i{(place - 1) % 3, (place - 1) / 3}) / 2;
    }

    void cut(const ImageFile& image) {
        const Vec2i size{node_["tilewidth"].integer(1, max_tile_side), node_["tileheight"].integer(1, max_tile_side)};
        const int margin = node_["margin"].integer(0, max_tile_side, 0);
        const int spacing = node_["spacing"].integer(0, max_tile_side, 0);
        const auto columns_in = [&](int width) { return std::max((width - margin + spacing) / (size.x + spacing), 0); };
        const int columns = columns_in(image.size.x);
        const int rows = std::max((image.size.y - margin + spacing) / (size.y + spacing), 0);
        const Node saved_width = node_.is_xml() ? node_["image"]["width"] : node_["imagewidth"];
        const int saved_columns =
            node_["columns"].integer(0, INT32_MAX, columns_in(saved_width.integer(0, 1 << 30, 0)));
        if (saved_columns != 0 && saved_columns != columns)
            node_["columns"].warn(fmt::format("the tileset was saved with {} columns, but its image now has {}, so "
                                              "tiles may be mixed up; open it in Tiled and save it again",
                                              saved_columns, columns));

        files_.budget.spend_tiles(node_, std::int64_t{columns} * rows);
        set_.tile_size = size;
        set_.tiles.reserve(static_cast<std::size_t>(columns) * rows);
        for (int row = 0; row < rows; ++row)
            for (int column = 0; column < columns; ++column) {
                const Vec2i corner{margin + column * (size.x + spacing), margin + row * (size.y + spacing)};
                set_.tiles.push_back({.image = image.image, .source = Rect::at(Vec2(corner), Vec2(size))});
            }
    }

    void read_tiles() {
        if (node_.is_xml() || node_["tiles"].kind() == NodeKind::list) {
            for (const Node tile : node_.all("tiles", "tile"))
                read_tile(tile, kind_at(tile, tile["id"].integer(0, INT32_MAX)));
        } else {
            // Tiled 1.0 and 1.1 wrote tiles to JSON under their ids.
            for (const Node tile : node_["tiles"].members()) read_tile(tile, kind_under_key(tile));
        }
        const std::map<std::string_view, Node> types = node_["tilepropertytypes"].by_key();
        const Node no_types = node_["no types"];
        for (const Node values : node_["tileproperties"].members()) {
            const auto found = types.find(values.key());
            Properties& properties = kind_under_key(values).properties;
            properties = overlaid(properties, read_properties(values, found != types.end() ? found->second : no_types));
        }
    }

    TileKind& kind_under_key(Node tile) {
        const double id = parse_number(tile.key()).value_or(-1);
        if (id < 0 || id > INT32_MAX) tile.fail("expected a tile's id as the key");
        return kind_at(tile, static_cast<int>(id));
    }

    /// A tile beyond the image, which Tiled keeps when the image shrinks, is left as a gap.
    TileKind& kind_at(Node place, int index) {
        if (index >= std::ssize(set_.tiles)) {
            files_.budget.spend_tiles(place, index - std::ssize(set_.tiles) + 1);
            set_.tiles.resize(static_cast<std::size_t>(index) + 1);
        }
        return set_.tiles[index];
    }

    void read_tile(Node tile, TileKind& kind) {
        kind.type = class_of(tile);
        // Tiled 1.0 let the group of collision shapes have properties, and later versions give them to the tile.
        Properties own = overlaid(files_.classes.set_on(tile["objectgroup"]), files_.classes.set_on(tile));
        kind.properties = files_.classes.with_defaults(tile, ClassUse::tile, kind.type, std::move(own));
        if (const std::optional<ImageFile> image = files_.image_of(tile)) read_region(tile, *image, kind);
        if (kind.source.empty()) return;
        for (const Node frame : tile.is_xml() ? tile["animation"].all("", "frame") : tile["animation"].items())
            kind.animation.push_back({frame["tileid"].integer(0, INT32_MAX), frame["duration"].integer(0, INT32_MAX)});
        if (!kind.animation.empty()) animated_.emplace_back(tile, &kind - set_.tiles.data());
        if (tile["objectgroup"]) read_shapes(tile["objectgroup"], kind);
    }

    void read_region(Node tile, const ImageFile& image, TileKind& kind) {
        const Vec2i corner{tile["x"].integer(0, max_tile_side, 0), tile["y"].integer(0, max_tile_side, 0)};
        const Vec2i size{tile["width"].integer(0, max_tile_side, image.size.x - corner.x),
                         tile["height"].integer(0, max_tile_side, image.size.y - corner.y)};
        if (size.x < 0 || size.y < 0 || corner.x + size.x > image.size.x || corner.y + size.y > image.size.y)
            tile.fail(fmt::format("its rectangle lies outside its image, which is {}x{}", image.size.x, image.size.y));
        kind.image = image.image;
        kind.source = Rect::at(Vec2(corner), Vec2(size));
        set_.tile_size = {std::max(set_.tile_size.x, size.x), std::max(set_.tile_size.y, size.y)};
    }

    /// Shapes are drawn in a level of one cell, on which the tile stands.
    void read_shapes(Node group, TileKind& kind) {
        Level board;
        Vec2 offset;
        if (grid_["orientation"].text("") == "isometric") {
            const Vec2i cell{grid_["width"].integer(1, max_tile_side), grid_["height"].integer(1, max_tile_side)};
            board.grid = isometric_grid(cell, 1);
            offset.y = kind.source.height - cell.y;
        }
        kind.shapes = read_objects(group, offset, board, files_);
    }

    Node node_, grid_;
    TiledFiles& files_;
    Tileset set_;
    /// A frame may show a tile that is read later.
    std::vector<std::pair<Node, std::size_t>> animated_;
};

} // namespace

Tileset read_tileset(Node node, TiledFiles& files) { return TilesetReader(node, files).read(); }

} // namespace reprise::detail
