#pragma once

#include <reprise/core/detail/type_info.hpp>
#include <reprise/sprite/tween.hpp>

#include <optional>
#include <string>

// How a `Tween` names its field: by the component's type, and a path such as "style.color" or "points.2".
namespace reprise::detail {

/// A value somewhere within a component.
struct TweenedField {
    const TypeInfo* type = nullptr; ///< null if there is none such
    std::size_t offset = 0;
};

/// The field at `path`, if a tween can move it.
TweenedField find_tweened_field(const TypeInfo& component, std::string_view path);
inline bool can_tween(const TypeInfo& component, std::string_view path) {
    return find_tweened_field(component, path).type != nullptr;
}

/// The path to that field, or nothing.
std::optional<std::string> path_to(const TypeInfo& component, TweenedField field);

void set_tween_target(Tween& tween, const TypeInfo& component, std::string_view path);
/// Whether a tween targets the type with this full name.
bool is_component_of(const Tween& tween, std::string_view type_name);

} // namespace reprise::detail
