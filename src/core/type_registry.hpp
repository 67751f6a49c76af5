#pragma once

#include <reprise/core/detail/type_info.hpp>

#include <span>
#include <string_view>

// The type registry: the engine's one global, filled during static initialisation and read-only afterwards.
namespace reprise::detail {

/// Every described type; a type's `index` is its place here plus one.
std::span<const TypeInfo* const> all_types();

/// A segment of a struct: bytes that are all state, or else one value of a `type` that is not flat.
struct Segment {
    std::size_t offset = 0, size = 0;
    const TypeInfo* type = nullptr;
};

/// The state of a struct in as few segments as can be, nested structs taken apart.
std::span<const Segment> segments_of(const TypeInfo& type);

/// How many words the scan for NaNs takes in one round. `TypeInfo::real_words` has that many at least, but for a packed
/// struct whose reals do not lie on words.
inline constexpr std::size_t real_scan_words = 16;

/// The type's name before `portable_name`, by which release 0.1 named its file.
std::string_view compilers_name(const TypeInfo& type);

/// The type with that name, else the one with that short name, else null. Throws if several answer to it.
const TypeInfo* find_type(std::string_view name);

/// As `find_type`, but throws with the nearest name if there is none.
const TypeInfo& type_named(std::string_view name);

} // namespace reprise::detail
