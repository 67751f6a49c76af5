#include "level/ldtk.hpp"
#include "level/property_values.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace reprise::detail {
namespace {

Property tile_field(Node value, const LdtkDefinitions& definitions) {
    const LdtkDefinitions::Atlas* atlas = definitions.atlas_of_picture(value);
    if (!atlas) return {};
    Property tile{.kind = PropertyKind::group};
    if (!atlas->path.empty()) tile.items.push_back({.name = "image", .kind = PropertyKind::file, .text = atlas->path});
    Property source{.name = "source", .kind = PropertyKind::group};
    for (const auto& [name, key] : {std::pair{"x", "x"}, {"y", "y"}, {"width", "w"}, {"height", "h"}})
        source.items.push_back({.name = name, .kind = PropertyKind::integer, .number = value[key].number()});
    tile.items.push_back(std::move(source));
    return tile;
}

Property field_value(Node value, std::string_view type, const LevelLayer& layer, const LdtkDefinitions& definitions) {
    if (!value) return {};
    if (constexpr std::string_view array = "Array<"; type.starts_with(array)) {
        Property list{.kind = PropertyKind::list};
        const std::string_view item_type = type.substr(array.size(), type.size() - array.size() - 1);
        for (const Node item : value.items()) list.items.push_back(field_value(item, item_type, layer, definitions));
        return list;
    }
    if (type == "Int") return {.kind = PropertyKind::integer, .number = value.real()};
    if (type == "Float") return {.kind = PropertyKind::real, .number = value.real()};
    if (type == "Bool") return {.kind = PropertyKind::boolean, .number = value.flag(false) ? 1. : 0.};
    if (type == "Color") return {.kind = PropertyKind::color, .color = value.color().value_or(Color{})};
    if (type == "FilePath") return {.kind = PropertyKind::file, .text = path_from(definitions.project(), value.text())};
    if (type == "EntityRef") return {.kind = PropertyKind::object, .text = std::string(value["entityIid"].text())};
    if (type == "Tile") return tile_field(value, definitions);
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

void read_picture(Node node, Vec2 pivot, LdtkDefinitions& definitions, LevelBudget& budget, LevelObject& entity) {
    const Node tile = node["__tile"];
    const LdtkDefinitions::Atlas* atlas = tile["w"] ? definitions.atlas_of_picture(tile) : nullptr;
    if (!atlas) return;
    if (!atlas->lack.empty())
        return budget.warn_once(tile, fmt::format("some entities have no picture: {}", atlas->lack));
    const Rect source = Rect::at(tile.pair("x", "y"), tile.pair("w", "h"));
    if (source.empty() || Rect::at({}, entity.size).empty()) return;
    entity.image = atlas->image;
    entity.image_source = source;

    const std::optional<Node> definition = definitions.entity(node["defUid"]);
    const std::string_view mode = definition ? (*definition)["tileRenderMode"].text("FitInside") : "FitInside";
    fit_picture(entity, pivot, mode);
    if ((mode != "Repeat" && mode != "NineSlice") || entity.size == source.size() || !atlas->file) return;

    // A sprite shows one rectangle, so these two modes need an image of their own.
    std::array<int, 4> borders{};
    const std::vector<Node> given = (*definition)["nineSliceBorders"].items();
    for (std::size_t side = 0; mode == "NineSlice" && side < std::min(given.size(), borders.size()); ++side)
        borders[side] = given[side].integer(0, max_tile_side);
    if (const Image tiled = definitions.tiled_image(*atlas, source, entity.size, borders)) {
        entity.image = tiled;
        entity.image_source = Rect::at({}, entity.size);
    } else {
        budget.warn_once(node,
                         fmt::format("the picture of \"{}\" is stretched: tiled pictures have a limit of {} pixels",
                                     entity.type, max_tiled_pixels));
    }
}

} // namespace

Vec2 ldtk_pair(Node list) {
    const std::vector<Node> items = list.items();
    if (items.size() != 2) list.expected("two numbers");
    return {items[0].number(), items[1].number()};
}

Properties read_ldtk_fields(Node owner, const LevelLayer& layer, const LdtkDefinitions& definitions) {
    Properties fields;
    for (const Node field : owner["fieldInstances"].items()) {
        fields.all.push_back(field_value(field["__value"], field["__type"].text(), layer, definitions));
        fields.all.back().name = field["__identifier"].text();
    }
    Property tags{.name = "tags", .kind = PropertyKind::list};
    for (const Node tag : owner["__tags"].items())
        tags.items.push_back({.kind = PropertyKind::text, .text = std::string(tag.text())});
    if (!tags.items.empty()) fields.all.push_back(std::move(tags));
    return overlaid({}, std::move(fields));
}

LevelObject read_ldtk_entity(Node node, const LevelLayer& layer, LdtkDefinitions& definitions, LevelBudget& budget) {
    LevelObject entity{.id = std::string(node["iid"].text("")),
                       .type = std::string(node["__identifier"].text()),
                       .position = ldtk_pair(node["px"]) + layer.offset,
                       .size = node.pair("width", "height"),
                       .properties = read_ldtk_fields(node, layer, definitions)};
    const Vec2 pivot = node["__pivot"] ? ldtk_pair(node["__pivot"]) : Vec2{};
    const Rect box = Rect::at(entity.position - pivot * entity.size, entity.size);
    entity.center = box.center();
    entity.outline = outline_of(box);
    read_picture(node, pivot, definitions, budget, entity);
    return entity;
}

} // namespace reprise::detail
