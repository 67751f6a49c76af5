#pragma once

#include <reprise/core/math.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace reprise {

/// What a property holds, and so which members of `Property` are set.
enum class PropertyKind {
    none,    ///< left empty in the editor
    boolean, ///< `number`, 0 or 1
    integer, ///< `number`
    real,    ///< `number`
    text,    ///< `text`; an enum's value too
    color,   ///< `color`
    file,    ///< `text`, a path from the assets folder
    object,  ///< `text`, the id of a `LevelObject`
    point,   ///< `point` in the level's pixels, at the centre of `cell`
    group,   ///< `items`, with names: the members of a class
    list,    ///< `items`
};

/// A custom value from the editor: a Tiled property or an LDtk field.
struct Property {
    std::string name{};
    PropertyKind kind = PropertyKind::none;
    /// The name of its enum or class, if it has one.
    std::string type{};
    double number = 0;
    std::string text{};
    Color color{};
    Vec2 point{};
    Vec2i cell{};
    std::vector<Property> items{};
    /// Whether nothing set it, and it comes from a class of Tiled's project.
    bool is_default = false;

    friend bool operator==(const Property&, const Property&) = default;
};

/// The properties of a level, layer, tile or object. A getter gives `fallback` for one that is absent or empty, reads
/// text such as "true" or "3" as its value, and throws an `Error` for one of another kind.
struct Properties {
    std::vector<Property> all{};

    /// The property of that name or, failing that, one that differs only in case, spaces and `_`; else null.
    const Property* find(std::string_view name) const;
    /// A bool property.
    bool flag(std::string_view name, bool fallback = false) const;
    /// An int property.
    int integer(std::string_view name, int fallback = 0) const;
    /// A float or int property.
    float number(std::string_view name, float fallback = 0) const;
    /// A string, enum, file or object property.
    std::string_view text(std::string_view name, std::string_view fallback = {}) const;
    /// A colour property.
    Color color(std::string_view name, Color fallback = {}) const;

    friend bool operator==(const Properties&, const Properties&) = default;
};

} // namespace reprise
