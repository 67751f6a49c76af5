#pragma once

#include <reprise/core/detail/type_info.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The bytes of a value, for hashes and snapshots. Equal state gives equal bytes, whatever its padding and addresses.
//
//   bool, integer, real, enum, asset   its `size` bytes, little-endian
//   text                               a uint32 length, then the bytes
//   structure, array                   each field or element in turn
//   list, map                          a uint32 count, then each entry (a map's key comes first)
//   optional, variant                  a uint8 choice, then its value if it has one
//   proxy                              its `element`
//   cache                              nothing
namespace reprise::detail {

using Bytes = std::vector<std::uint8_t>;

/// Appends `count` values that lie side by side.
void encode(const TypeInfo& type, const void* values, std::size_t count, Bytes& out);

/// Overwrites `count` live values from the start of `in`, and drops what it read from `in`.
/// The bytes must come from `encode` with the same description: only their length is checked.
void decode(const TypeInfo& type, void* values, std::size_t count, std::span<const std::uint8_t>& in);

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes);

} // namespace reprise::detail
