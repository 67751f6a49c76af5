#include "core/internal.hpp"
#include "level/property_values.hpp"
#include "level/tiled.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace reprise::detail {
namespace {

/// From the coordinates in which Tiled keeps objects to the level's pixels.
Vec2 project(const CellGrid& grid, Vec2 point) {
    const Vec2 cell(grid.cell_size);
    if (grid.orientation == Orientation::isometric)
        return grid.origin + Vec2{((point.x - point.y) / cell.y + 1) * cell.x / 2, (point.x + point.y) / 2};
    if (grid.orientation == Orientation::oblique)
        return point + Vec2{point.y / cell.y * grid.skew.x, point.x / cell.x * grid.skew.y};
    return point;
}

/// A box whose corners are quarters of an ellipse.
std::vector<Vec2> rounded_outline(Vec2 size, Vec2 radius) {
    constexpr int sides_a_corner = 6;
    const std::vector<Vec2> centers = outline_of(Rect::at(radius, size - radius * 2));
    std::vector<Vec2> points;
    for (int corner = 0; corner < 4; ++corner) {
        // Where no straight side follows, the next curve supplies this one's last point.
        const int last = centers[corner] == centers[(corner + 1) % 4] ? sides_a_corner - 1 : sides_a_corner;
        for (int step = 0; step <= last; ++step) {
            const float quarters = static_cast<float>(corner + 2) + static_cast<float>(step) / sides_a_corner;
            points.push_back(centers[corner] + from_angle(quarters * pi / 2) * radius);
        }
    }
    return points;
}

std::vector<Vec2> read_points(Node shape) {
    std::vector<Vec2> points;
    if (!shape.is_xml()) {
        for (const Node point : shape.items()) points.push_back(point.pair("x", "y"));
        return points;
    }
    const auto take_number = [&](std::string_view& rest, std::string_view ends) {
        const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
        const std::optional<double> value = parse_number(rest.substr(0, end));
        if (!value || std::abs(*value) > Node::max_magnitude) shape["points"].expected("points such as \"0,0 16,8\"");
        rest = trim_space(rest.substr(std::min(end + 1, rest.size())));
        return static_cast<float>(*value);
    };
    for (std::string_view rest = trim_space(shape["points"].text()); !rest.empty();)
        points.push_back({take_number(rest, ","), take_number(rest, " ")});
    return points;
}

ObjectText read_object_text(Node node, LevelBudget& budget) {
    const auto is_set = [&](std::string_view style) { return node[style].flag(false); };
    if (node["fontfamily"] || is_set("bold") || is_set("italic") || is_set("underline") || is_set("strikeout"))
        budget.warn_once(node, "fonts and styles of text are not supported; it is drawn plain, in the built-in font");
    constexpr int largest = 1024;
    const int size = node["pixelsize"].integer(1, INT32_MAX, 16);
    if (size > largest) budget.warn_once(node, fmt::format("text is drawn no larger than {} pixels", largest));
    const int across = node["halign"].choice({"left", "center", "right", "justify"}) % 3;
    return {.text = std::string(node.is_xml() ? node.text() : node["text"].text("")),
            .size = std::min(size, largest),
            .color = node["color"].color().value_or(Color::rgb(0)),
            .wrap = node["wrap"].flag(false),
            .align = Vec2(Vec2i{across, node["valign"].choice({"top", "center", "bottom"})}) / 2};
}

class ObjectReader {
public:
    ObjectReader(Node node, Level& level, TiledFiles& files) : level_(level), files_(files), chain_{{node, node}} {
        follow_templates();
    }

    LevelObject read(Vec2 offset) {
        const Node node = chain_.front().object;
        object_.id = std::to_string(node["id"].integer(0, INT32_MAX, 0));
        read_tile();
        const TileKind* kind = level_.kind_of(object_.tile);
        if (kind) {
            object_.type = kind->type;
            object_.properties = kind->properties;
            object_.size = kind->source.size();
        }
        for (std::size_t link = chain_.size(); link > 0; --link) read_members(chain_[link - 1].object);
        // An object with a class of its own takes from its tile only what was set there.
        if (kind && kind->type != object_.type)
            std::erase_if(object_.properties.all, std::mem_fn(&Property::is_default));
        object_.properties =
            files_.classes.with_defaults(node, ClassUse::object, object_.type, std::move(object_.properties));
        place(node.pair("x", "y"), offset);
        files_.budget.spend_on(node, object_);
        return std::move(object_);
    }

private:
    /// An object or one of its templates, with the root of the template's file.
    struct Link {
        Node object, root;
    };

    void follow_templates() {
        for (Node file = chain_.back().object["template"]; !file.text("").empty();
             file = chain_.back().object["template"]) {
            const std::optional<Node> found = files_.open(file, "template");
            if (!found) return;
            const Node root = *found;
            for (const Link& link : chain_)
                if (link.root.source().path() == root.source().path())
                    file.fail(fmt::format("templates refer to each other in a circle, through \"{}\"", file.text()));
            if (std::ssize(chain_) > max_template_depth)
                file.fail(fmt::format("templates build on each other deeper than the limit of {}", max_template_depth));
            if (!root["object"]) file.fail(fmt::format("\"{}\" is not a template: it has no object", file.text()));
            chain_.push_back({root["object"], root});
        }
    }

    void read_tile() {
        for (const Link& link : chain_) {
            const Node gid = link.object["gid"];
            Tile tile = tile_from_gid(gid ? static_cast<std::uint32_t>(gid.whole(0, UINT32_MAX)) : 0);
            if (!tile) continue;
            if (&link != &chain_.front()) tile.id = id_in_level(link.root["tileset"].required(), tile.id);
            if (!level_.kind_of(tile)) fail_unknown_tile(gid, level_, tile, fmt::format("object {}", object_.id));
            object_.tile = tile;
            return;
        }
    }

    /// A template numbers its tileset by itself, and the map may not list that tileset at all.
    std::uint32_t id_in_level(Node reference, std::uint32_t id) {
        const auto first_id = static_cast<std::uint32_t>(reference["firstgid"].integer(1, static_cast<int>(id), 1));
        if (!reference["source"]) reference.fail("a template's tileset must be a file of its own");
        const std::shared_ptr<const Tileset> tileset = files_.tileset(reference);
        if (id - first_id >= tileset->tiles.size())
            reference.fail(fmt::format("tileset \"{}\" has no tile {}", tileset->name, id - first_id));
        for (const LevelTileset& known : level_.tilesets)
            if (known.tileset == tileset) return known.first_id + id - first_id;

        // Beyond all that the file can name, so that a stray id in a later layer is still an error.
        std::uint32_t next = 1 << 28;
        if (!level_.tilesets.empty()) {
            const LevelTileset& last = level_.tilesets.back();
            next = std::max(next, last.first_id + static_cast<std::uint32_t>(last.tileset->tiles.size()));
        }
        level_.tilesets.push_back({next, tileset});
        return next + id - first_id;
    }

    /// Lays what `node` sets over what its templates set.
    void read_members(Node node) {
        if (const std::string_view name = node["name"].text(""); !name.empty()) object_.name = name;
        if (std::string type = class_of(node); !type.empty()) object_.type = std::move(type);
        if (const float width = node["width"].number(0); width != 0) object_.size.x = width;
        if (const float height = node["height"].number(0); height != 0) object_.size.y = height;
        degrees_ = node["rotation"].number(degrees_);
        object_.opacity = std::clamp(node["opacity"].number(object_.opacity), 0.f, 1.f);
        object_.visible = node["visible"].flag(object_.visible);
        object_.properties = overlaid(object_.properties, files_.classes.set_on(node));

        const auto is = [&](std::string_view key) { return node[key] && (node.is_xml() || node[key].flag(false)); };
        if (is("ellipse")) object_.shape = ObjectShape::ellipse;
        if (is("capsule")) object_.shape = ObjectShape::capsule;
        if (is("point")) object_.shape = ObjectShape::point;
        if (const Node points = node["polygon"] ? node["polygon"] : node["polyline"]) {
            object_.shape = node["polygon"] ? ObjectShape::polygon : ObjectShape::polyline;
            object_.outline = read_points(points);
        }
        if (node["text"]) {
            object_.shape = ObjectShape::text;
            object_.text = read_object_text(node["text"], files_.budget);
        }
        if (object_.tile) object_.shape = ObjectShape::tile;
    }

    /// Around the object's position, before projection and turning.
    std::vector<Vec2> local_outline() const {
        const Vec2 size = object_.size;
        switch (object_.shape) {
        case ObjectShape::point: return {Vec2{}};
        case ObjectShape::polygon:
        case ObjectShape::polyline: return object_.outline;
        case ObjectShape::ellipse: return rounded_outline(size, size / 2);
        case ObjectShape::capsule: return rounded_outline(size, Vec2{0.5f, 0.5f} * std::min(size.x, size.y));
        case ObjectShape::tile: {
            const Vec2 usual{level_.grid.orientation == Orientation::isometric ? 0.5f : 0, 1};
            const Vec2 anchor = level_.tileset_of(object_.tile)->tileset->object_anchor.value_or(usual);
            return outline_of(Rect::at(-anchor * size, size));
        }
        case ObjectShape::rectangle:
        case ObjectShape::text: break;
        }
        return outline_of(Rect::at({}, size));
    }

    void place(Vec2 position, Vec2 offset) {
        object_.position = project(level_.grid, position) + offset;
        object_.rotation = degrees_ * (pi / 180);
        // Pictures and text stand upright on any grid.
        const bool upright = object_.shape == ObjectShape::tile || object_.shape == ObjectShape::text;
        const auto placed = [&](Vec2 point) {
            if (!upright) point = project(level_.grid, point) - project(level_.grid, {});
            return object_.position + turned(point);
        };
        object_.outline = local_outline();
        object_.center = placed(bounds_of(object_.outline).center());
        for (Vec2& point : object_.outline) point = placed(point);
    }

    /// Quarter turns are exact, so that a turned box still fits its cells.
    Vec2 turned(Vec2 point) const {
        const float quarters = std::fmod(degrees_, 360.f) / 90;
        if (quarters != std::floor(quarters)) return rotated(point, object_.rotation);
        for (int turn = static_cast<int>(quarters) & 3; turn > 0; --turn) point = {-point.y, point.x};
        return point;
    }

    Level& level_;
    TiledFiles& files_;
    /// The object first, then its template, then that one's.
    std::vector<Link> chain_;
    LevelObject object_;
    float degrees_ = 0;
};

} // namespace

std::vector<LevelObject> read_objects(Node layer, Vec2 offset, Level& level, TiledFiles& files) {
    const std::vector<Node> nodes = layer.all("objects", "object");
    files.budget.spend_bytes(layer, nodes.size() * sizeof(LevelObject));
    std::vector<LevelObject> objects;
    objects.reserve(nodes.size());
    for (const Node node : nodes) objects.push_back(ObjectReader(node, level, files).read(offset));
    return objects;
}

} // namespace reprise::detail
