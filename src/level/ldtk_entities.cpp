#include "level/ldtk.hpp"
#include "level/property_values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace reprise::detail {
namespace {

/// The tileset of an entity's or a field's tile. LDtk keeps those when it is deleted: that gives a warning, and null.
const LdtkTileset* tileset_of_picture(Node tile, const LdtkProject& project) {
    const auto found = project.tilesets.find(tile["tilesetUid"].integer(INT32_MIN, INT32_MAX, -1));
    if (found != project.tilesets.end()) return &found->second;
    tile.warn("its tileset has been deleted, so it has no picture");
    return nullptr;
}

Property tile_field(Node value, const LdtkProject& project) {
    const LdtkTileset* atlas = tileset_of_picture(value, project);
    if (!atlas) return {};
    Property tile{.kind = PropertyKind::group};
    if (atlas->file) tile.items.push_back({.name = "image", .kind = PropertyKind::file, .text = atlas->file->path()});
    Property source{.name = "source", .kind = PropertyKind::group};
    for (const auto& [name, key] : {std::pair{"x", "x"}, {"y", "y"}, {"width", "w"}, {"height", "h"}})
        source.items.push_back({.name = name, .kind = PropertyKind::integer, .number = value[key].number()});
    tile.items.push_back(std::move(source));
    return tile;
}

Property field_value(Node value, std::string_view type, const LevelLayer& layer, const LdtkProject& project) {
    if (!value) return {};
    if (constexpr std::string_view array = "Array<"; type.starts_with(array)) {
        Property list{.kind = PropertyKind::list};
        const std::string_view item_type = type.substr(array.size(), type.size() - array.size() - 1);
        for (const Node item : value.items()) list.items.push_back(field_value(item, item_type, layer, project));
        return list;
    }
    if (type == "Int") return {.kind = PropertyKind::integer, .number = value.real()};
    if (type == "Float") return {.kind = PropertyKind::real, .number = value.real()};
    if (type == "Bool") return {.kind = PropertyKind::boolean, .number = value.flag(false) ? 1. : 0.};
    if (type == "Color") return {.kind = PropertyKind::color, .color = value.color().value_or(Color{})};
    if (type == "FilePath") return {.kind = PropertyKind::file, .text = path_from(project.root.source(), value.text())};
    if (type == "EntityRef") return {.kind = PropertyKind::object, .text = std::string(value["entityIid"].text())};
    if (type == "Tile") return tile_field(value, project);
    if (type == "String" || type == "Multilines")
        return {.kind = PropertyKind::text, .text = std::string(value.text())};
    if (type == "Point") {
        const Vec2i cell{value["cx"].integer(-max_level_side, max_level_side),
                         value["cy"].integer(-max_level_side, max_level_side)};
        return {.kind = PropertyKind::point, .point = layer.grid.center_of(cell) + layer.offset, .cell = cell};
    }
    if (const std::size_t dot = type.find("Enum."); dot != std::string_view::npos)
        return {
            .kind = PropertyKind::text, .type = std::string(type.substr(dot + 5)), .text = std::string(value.text())};
    value.warn(fmt::format("the field type \"{}\" is not supported; the field is left empty", type));
    return {};
}

/// Which of a tile's `tile_length` pixels goes to place `at` of `length`. The part between its borders repeats.
int tiled_pixel(int at, int length, int tile_length, int near_border, int far_border) {
    if (at < near_border) return at;
    if (at >= length - far_border) return tile_length - (length - at);
    return near_border + (at - near_border) % std::max(tile_length - near_border - far_border, 1);
}

/// An image of `size` that repeats `source`, but for the `borders` (top, right, bottom, left), which keep to its edges.
/// Empty once such images would take too much memory.
Image tiled_image(LdtkProject& project, const LdtkTileset& atlas, Rect source, Vec2 size,
                  const std::array<int, 4>& borders) {
    const auto [top, right, bottom, left] = borders;
    const std::string label = fmt::format("{},{} {}x{} tiled to {}x{} within {} {} {} {}", source.x, source.y,
                                          source.width, source.height, size.x, size.y, top, right, bottom, left);
    Image& image = project.tiled_images[atlas.file->path() + label];
    const float farthest = std::max({size.x, size.y, source.right(), source.bottom(), -source.x, -source.y});
    if (image || farthest > max_tile_side || project.tiled_pixels + double{size.x} * size.y > max_tiled_pixels)
        return image;

    Pixels& from = project.tileset_pixels[atlas.file->path()];
    if (from.colors.empty()) from = Pixels::load(*atlas.file);
    Pixels to = blank_pixels({static_cast<int>(std::ceil(size.x)), static_cast<int>(std::ceil(size.y))});
    project.tiled_pixels += static_cast<double>(to.colors.size());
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

/// Scales and crops an entity's picture about its pivot.
void fit_picture(LevelObject& entity, Vec2 pivot, std::string_view mode) {
    const Rect whole = entity.image_source;
    const Vec2 stretch = entity.size / whole.size();
    const bool uncropped = mode == "FullSizeUncropped";
    Vec2 scale = stretch;
    if (mode == "FitInside") scale.x = scale.y = std::min(stretch.x, stretch.y);
    if (mode == "Cover") scale.x = scale.y = std::max(stretch.x, stretch.y);
    if (mode == "FullSizeCropped" || uncropped) scale = {1, 1};

    Vec2 shown = whole.size() * scale;
    if (!uncropped) shown = {std::min(shown.x, entity.size.x), std::min(shown.y, entity.size.y)};
    const Vec2 part = shown / scale;
    entity.image_source = Rect::at(whole.position() + (whole.size() - part) * pivot, part);
    entity.image_area = Rect::at(entity.position - shown * pivot, shown);
}

void read_picture(Node node, Vec2 pivot, LdtkProject& project, LevelObject& entity) {
    const Node tile = node["__tile"];
    const LdtkTileset* atlas = tile["w"] ? tileset_of_picture(tile, project) : nullptr;
    if (!atlas) return;
    if (!atlas->problem.empty())
        return project.budget.warn_once(tile, fmt::format("some entities have no picture: {}", atlas->problem));
    const Rect source = Rect::at(tile.pair("x", "y"), tile.pair("w", "h"));
    if (source.empty() || Rect::at({}, entity.size).empty()) return;
    entity.image = atlas->image;
    entity.image_source = source;

    // An entity with no definition still says all but how its picture is fitted.
    const auto definition = project.entities.find(node["defUid"].integer(0, INT32_MAX, -1));
    if (definition == project.entities.end()) return fit_picture(entity, pivot, "FitInside");
    const std::string_view mode = definition->second["tileRenderMode"].text("FitInside");
    fit_picture(entity, pivot, mode);
    if ((mode != "Repeat" && mode != "NineSlice") || entity.size == source.size() || !atlas->file) return;

    // A sprite shows one rectangle, so these two modes need an image of their own.
    std::array<int, 4> borders{};
    const std::vector<Node> given = definition->second["nineSliceBorders"].items();
    for (std::size_t side = 0; mode == "NineSlice" && side < std::min(given.size(), borders.size()); ++side)
        borders[side] = given[side].integer(0, max_tile_side);
    if (const Image tiled = tiled_image(project, *atlas, source, entity.size, borders)) {
        entity.image = tiled;
        entity.image_source = Rect::at({}, entity.size);
    } else {
        project.budget.warn_once(
            node, fmt::format("the picture of \"{}\" is stretched: tiled pictures have a limit of {} pixels",
                              entity.type, max_tiled_pixels));
    }
}

} // namespace

Vec2 ldtk_pair(Node list) {
    const std::vector<Node> items = list.items();
    if (items.size() != 2) list.expected("two numbers");
    return {items[0].number(), items[1].number()};
}

Properties read_ldtk_fields(Node owner, const LevelLayer& layer, const LdtkProject& project) {
    Properties fields;
    for (const Node field : owner["fieldInstances"].items()) {
        fields.all.push_back(field_value(field["__value"], field["__type"].text(), layer, project));
        fields.all.back().name = field["__identifier"].text();
    }
    Property tags{.name = "tags", .kind = PropertyKind::list};
    for (const Node tag : owner["__tags"].items())
        tags.items.push_back({.kind = PropertyKind::text, .text = std::string(tag.text())});
    if (!tags.items.empty()) fields.all.push_back(std::move(tags));
    return overlaid({}, std::move(fields));
}

LevelObject read_ldtk_entity(Node node, const LevelLayer& layer, LdtkProject& project) {
    LevelObject entity{.id = std::string(node["iid"].text("")),
                       .type = std::string(node["__identifier"].text()),
                       .position = ldtk_pair(node["px"]) + layer.offset,
                       .size = node.pair("width", "height"),
                       .properties = read_ldtk_fields(node, layer, project)};
    const Vec2 pivot = node["__pivot"] ? ldtk_pair(node["__pivot"]) : Vec2{};
    const Rect box = Rect::at(entity.position - pivot * entity.size, entity.size);
    entity.center = box.center();
    entity.outline = outline_of(box);
    read_picture(node, pivot, project, entity);
    return entity;
}

} // namespace reprise::detail
