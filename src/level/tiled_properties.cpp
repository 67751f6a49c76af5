#include "level/property_values.hpp"
#include "level/tiled.hpp"

#include <fmt/core.h>

namespace reprise::detail {
namespace {

/// A member of a class in JSON, where only the project file knows its type.
Property untyped_property(Node value) {
    switch (value.kind()) {
    case NodeKind::absent: break;
    case NodeKind::boolean: return {.kind = PropertyKind::boolean, .number = value.flag(false) ? 1. : 0.};
    case NodeKind::integer: return {.kind = PropertyKind::integer, .number = value.real()};
    case NodeKind::real: return {.kind = PropertyKind::real, .number = value.real()};
    case NodeKind::text: return {.kind = PropertyKind::text, .text = std::string(value.text())};
    case NodeKind::list: {
        Property list{.kind = PropertyKind::list};
        for (const Node item : value.items()) {
            const bool typed = item.kind() == NodeKind::record && item["type"] && item["value"];
            list.items.push_back(typed ? read_property(item) : untyped_property(item));
        }
        return list;
    }
    case NodeKind::record: {
        Properties members;
        for (const Node member : value.members())
            members.all.emplace_back(untyped_property(member)).name = member.key();
        return {.kind = PropertyKind::group, .items = overlaid({}, std::move(members)).all};
    }
    }
    return {};
}

/// A value that holds no others.
Property plain_property(Node value, std::string_view type) {
    const bool untyped = type.empty() || type == "string";
    if (untyped && !value.is_xml() && value) return untyped_property(value);
    if (untyped) return {.kind = PropertyKind::text, .text = std::string(value.text(""))};

    // LDtk's export to Tiled spells an empty field "null".
    const bool is_text = value && (value.is_xml() || value.kind() == NodeKind::text);
    if (!value || (is_text && (value.text().empty() || value.text() == "null"))) return {};
    if (type == "bool") return {.kind = PropertyKind::boolean, .number = value.flag(false) ? 1. : 0.};
    if (type == "float") return {.kind = PropertyKind::real, .number = value.real()};
    if (type == "color") return {.kind = PropertyKind::color, .color = *value.color()};
    if (type == "file") return {.kind = PropertyKind::file, .text = path_from(value.source(), value.text())};
    if (type == "int") {
        constexpr std::int64_t exact = std::int64_t{1} << 53;
        return {.kind = PropertyKind::integer, .number = static_cast<double>(value.whole(-exact, exact))};
    }
    if (type == "object") {
        const int id = value.integer(0, INT32_MAX);
        return id == 0 ? Property{} : Property{.kind = PropertyKind::object, .text = std::to_string(id)};
    }
    value.warn(fmt::format("the property type \"{}\" is not supported; its value is read as it stands", type));
    return plain_property(value, "string");
}

} // namespace

Property read_property(Node node) {
    const std::string_view type = node["type"].text("");
    Property property;
    if (type == "class") {
        property.kind = PropertyKind::group;
        property.items = node.is_xml() ? read_properties(node).all : untyped_property(node["value"]).items;
    } else if (type == "list") {
        property.kind = PropertyKind::list;
        for (const Node item : node.all("value", "item")) property.items.push_back(read_property(item));
    } else {
        // In XML, text of several lines stands inside the element.
        const Node value = node["default"] ? node["default"] : node["value"];
        property = plain_property(node.is_xml() && !value ? node : value, type);
    }
    property.name = node["name"].text("");
    // A project spells it with a capital.
    property.type = node["propertytype"].text(node["propertyType"].text(""));
    return property;
}

std::string class_of(Node node) {
    const std::string_view name = node["class"].text("");
    return std::string(name.empty() ? node["type"].text("") : name);
}

Properties read_properties(Node values, Node types) {
    Properties found;
    if (values.is_xml() || values.kind() == NodeKind::list) {
        for (const Node node : values.is_xml() ? values.all("", "property") : values.items())
            found.all.push_back(read_property(node));
    } else {
        const std::map<std::string_view, Node> type_by_name = types.by_key();
        for (const Node value : values.members()) {
            const auto type = type_by_name.find(value.key());
            found.all.push_back(plain_property(value, type != type_by_name.end() ? type->second.text() : ""));
            found.all.back().name = value.key();
        }
    }
    return overlaid({}, std::move(found));
}

Properties read_properties(Node owner) { return read_properties(owner["properties"], owner["propertytypes"]); }

} // namespace reprise::detail
