#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace reprise::detail {

/// Whether writing `b` over `a` would leave the state's hash alone. Unlike `==`, it tells 0 from -0 and takes a NaN for
/// itself. `T` is made of floats, with no padding.
template <class T>
bool same_bits(const T& a, const T& b) {
    using Words = std::array<std::uint32_t, sizeof(T) / sizeof(std::uint32_t)>;
    const auto left = std::bit_cast<Words>(a), right = std::bit_cast<Words>(b);
    for (std::size_t i = 0; i < left.size(); ++i) {
        if (left[i] != right[i]) return false;
    }
    return true;
}

} // namespace reprise::detail
