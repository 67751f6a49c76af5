#pragma once

#include <reprise/core/json.hpp>
#include <reprise/world/entity.hpp>

#include <string>

namespace reprise::inspector {

/// A value in about one line, for people: "to: (3, 4), who: #12". It takes no longer for a large one.
std::string summary_of(const detail::TypeInfo& type, const void* value, const detail::AssetNames& assets);

/// "#12", or "none".
std::string name_of(Entity entity);
/// Whether it is an `Entity` or a `Handle`.
bool is_entity(const detail::TypeInfo& type);
/// Whether it is a `Vec2`, a `Vec2i` or a `Rect`, whose numbers need no names.
bool is_coordinates(const detail::TypeInfo& type);

} // namespace reprise::inspector
