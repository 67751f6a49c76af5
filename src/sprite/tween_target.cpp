#include "sprite/tween_target.hpp"

#include <reprise/events/detail/spelling.hpp>

#include <reprise/core/detail/reflect.hpp>

#include <algorithm>

namespace reprise::detail {
namespace {

/// An array's items are named by their index.
TweenedField member_named(TweenedField whole, std::string_view name) {
    const TypeInfo& type = *whole.type;
    if (type.kind == Kind::structure) {
        for (const Field& field : type.fields)
            if (field.name == name) return {field.type, whole.offset + field.offset};
    }
    if (type.kind != Kind::array) return {};
    const std::size_t index = number_in<std::size_t>(name).value_or(type.length);
    if (index >= type.length) return {};
    return {type.element, whole.offset + index * type.element->size};
}

std::uint64_t hash_of_name(std::string_view name) { return static_cast<std::uint64_t>(asset_id(name)); }

} // namespace

TweenedField find_tweened_field(const TypeInfo& component, std::string_view path) {
    TweenedField member{&component};
    while (member.type && !path.empty()) {
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        member = member_named(member, step);
    }
    const bool can_move =
        member.type == &type_of<float>() || member.type == &type_of<Vec2>() || member.type == &type_of<Color>();
    return can_move ? member : TweenedField{};
}

std::optional<std::string> path_to(const TypeInfo& component, TweenedField field) {
    if (field.offset >= component.size) return std::nullopt;
    if (field.offset == 0 && field.type == &component) return "";
    const auto by_way_of = [&](std::string_view step, const TypeInfo& part, std::size_t offset) {
        std::optional<std::string> path;
        if (field.offset >= offset) path = path_to(part, {field.type, field.offset - offset});
        if (path) path->insert(0, path->empty() ? "" : ".").insert(0, step);
        return path;
    };
    if (component.kind == Kind::array && component.length > 0) {
        const std::size_t index = field.offset / component.element->size;
        return by_way_of(std::to_string(index), *component.element, index * component.element->size);
    }
    if (component.kind != Kind::structure) return std::nullopt;
    for (const Field& member : component.fields) {
        if (auto path = by_way_of(member.name, *member.type, member.offset)) return path;
    }
    return std::nullopt;
}

void set_tween_target(Tween& tween, const TypeInfo& component, std::string_view path) {
    tween.component = Name(component.short_name.substr(0, Name::max_size));
    tween.component_hash = hash_of_name(component.name);
    tween.field = Name(path);
}

bool is_component_of(const Tween& tween, std::string_view type_name) {
    // One from a save of release 0.1 has no hash.
    return tween.component_hash != 0 ? tween.component_hash == hash_of_name(type_name)
                                     : tween.component.view() == without_scopes(type_name);
}

} // namespace reprise::detail
