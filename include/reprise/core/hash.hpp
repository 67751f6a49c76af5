#pragma once

#include <reprise/core/detail/reflect.hpp>

#include <cstdint>
#include <string_view>

namespace reprise {
namespace detail {

std::uint64_t stable_hash(const TypeInfo& type, const void* value);

} // namespace detail

/// A hash of text. Unlike that of `std::hash`, it is the same on every platform and in every run.
std::uint64_t stable_hash(std::string_view text);

/// The same for any value that state can hold.
template <class T>
    requires(!std::is_convertible_v<const T&, std::string_view>)
std::uint64_t stable_hash(const T& value) {
    return detail::stable_hash(detail::type_of<T>(), &value);
}

} // namespace reprise
