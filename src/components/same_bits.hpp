#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace reprise::detail {

/// Whether writing `b` over `a` would leave the state's hash alone. Unlike `==`, it tells 0 from -0 and takes a NaN for
/// itself. `T` is made of floats, with no padding.
template <class T>
bool same_bits(const T& a, const T& b) {
    using Words = std::array<std::uint32_t, sizeof(T) / sizeof(float)>;
    return std::bit_cast<Words>(a) == std::bit_cast<Words>(b);
}

} // namespace reprise::detail
