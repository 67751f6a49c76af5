#pragma once

#include <reprise/core/detail/reflect.hpp>
#include <reprise/core/detail/shared.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// The bytes of a value, for hashes and snapshots. Equal state gives equal bytes, whatever its padding and addresses.
//
//   bool, integer, enum, asset         its `width` bytes, little-endian
//   real                               the same; every NaN is the positive quiet one with no payload
//   text                               a uint32 length, then the bytes
//   structure, array                   each field or element in turn
//   list, map                          a uint32 count, then each entry (a map's key comes first)
//   optional, variant                  a uint8 choice, then its value if it has one
//   proxy                              its `element`; in an `Encoded`, a `Shared` is the uint64 hash of that
//   cache                              nothing
namespace reprise::detail {

using Bytes = std::vector<std::uint8_t>;

/// A `Shared` that some bytes name by its hash.
struct SharedPart {
    AnyShared shared;
    const TypeInfo* type; ///< the proxy

    const SharedValue& node() const { return shared.node ? *shared.node : type->default_node(); }
    /// Null unless it is a `Shared<T>`.
    template <class T>
    const T* get_if() const {
        return type->element == &type_of<T>() ? &as<T>(node().value) : nullptr;
    }
};

/// Values as bytes, with their shared parts kept by pointer.
struct Encoded {
    Bytes bytes{};
    std::vector<SharedPart> parts{}; ///< in order

    void clear() {
        bytes.clear();
        parts.clear();
    }
};

/// Appends `count` values that lie side by side, shared parts and all.
void encode(const TypeInfo& type, const void* values, std::size_t count, Bytes& out);
void encode(const TypeInfo& type, const void* values, std::size_t count, Encoded& out);

/// Overwrites `count` live values from the start of `in`, and drops what it read from `in`.
/// The bytes must come from `encode` with the same description: only their length is checked.
void decode(const TypeInfo& type, void* values, std::size_t count, std::span<const std::uint8_t>& in);

/// What is left to decode of an `Encoded`.
struct EncodedView {
    explicit EncodedView(const Encoded& encoded) : bytes(encoded.bytes), parts(encoded.parts) {}

    std::span<const std::uint8_t> bytes;
    std::span<const SharedPart> parts;
};
void decode(const TypeInfo& type, void* values, std::size_t count, EncodedView& in);

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes);
/// The root of a Merkle tree: the hash of a value's bytes, in which each `Shared` stands as its own hash, and keeps
/// that.
std::uint64_t hash_value(const TypeInfo& type, const void* value, Bytes& scratch);

} // namespace reprise::detail

/// Encoding one adds its parts to those of the result.
template <>
struct reprise::Describe<reprise::detail::Encoded> {
    static const detail::Bytes& save(const detail::Encoded& encoded) { return encoded.bytes; }
    static detail::Encoded load(detail::Bytes bytes) { return {std::move(bytes)}; }
};
