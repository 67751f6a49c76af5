#pragma once

#include <reprise/core/type_info.hpp>

#include <span>
#include <string_view>

// The catalogue of types: the engine's one global, filled during static initialisation and read-only afterwards.
namespace reprise::detail {

/// Every described type; a type's `index` is its place here plus one.
std::span<const TypeInfo* const> all_types();

/// The type with that name, else the one with that short name, else null. Throws if several answer to it.
const TypeInfo* find_type(std::string_view name);

/// As `find_type`, but throws with the nearest name if there is none.
const TypeInfo& type_named(std::string_view name);

} // namespace reprise::detail
