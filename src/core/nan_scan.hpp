#pragma once

#include "core/type_registry.hpp"
#include "core/values.hpp"

#include <array>
#include <cmath>
#include <utility>

// Looks for NaNs in values that are about to be encoded. There is hardly ever one, so this reads all their words as
// floats, many at a time, and then masks out those that are not. The high word of a double's NaN is a float's too.
namespace reprise::detail {

using FloatLanes REPRISE_VECTOR(16) = float;
using MaskLanes REPRISE_VECTOR(16) = std::int32_t;

template <class T>
REPRISE_INLINE T load_at(const void* words, std::size_t word) {
    T loaded;
    std::memcpy(&loaded, advanced(words, 4 * word), sizeof loaded);
    return loaded;
}

/// The lanes in which either has a NaN. The loop becomes one instruction.
REPRISE_INLINE MaskLanes nan_lanes(FloatLanes a, FloatLanes b) {
    MaskLanes lanes{};
    for (int lane = 0; lane < 4; ++lane) lanes[lane] = std::isunordered(a[lane], b[lane]) ? -1 : 0;
    return lanes;
}

REPRISE_INLINE bool has_nan_word(const void* words, const std::int32_t* mask, std::size_t from, std::size_t end) {
    for (std::size_t at = from; at < end; ++at) {
        if (REPRISE_UNLIKELY(std::isnan(load_at<float>(words, at))) && mask[at] != 0) return true;
    }
    return false;
}

/// `mask` repeats over the `count` words.
REPRISE_NOINLINE inline bool has_nan_among_many(const void* words, std::size_t count,
                                                std::span<const std::int32_t> mask) {
    const std::size_t period = mask.size();
    const auto floats = [&](std::size_t at) { return load_at<FloatLanes>(words, at); };
    MaskLanes found{};
    for (; period % real_scan_words == 0 && count >= 4 * period; count -= 4 * period) {
        const auto in_four_periods = [&](std::size_t at) {
            return (nan_lanes(floats(at), floats(at + period)) |
                    nan_lanes(floats(at + 2 * period), floats(at + 3 * period))) &
                   load_at<MaskLanes>(mask.data(), at);
        };
        for (std::size_t at = 0; at < period; at += real_scan_words) {
            found |= in_four_periods(at) | in_four_periods(at + 4) | in_four_periods(at + 8) | in_four_periods(at + 12);
        }
        words = advanced(words, 16 * period);
    }
    while (count > 0) {
        const std::size_t end = std::min(count, period);
        for (std::size_t at = 0; at + 4 <= end; at += 4) {
            found |= nan_lanes(floats(at), floats(at)) & load_at<MaskLanes>(mask.data(), at);
        }
        if (has_nan_word(words, mask.data(), end - end % 4, end)) return true;
        words = advanced(words, 4 * end);
        count -= end;
    }
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(found);
    return (halves[0] | halves[1]) != 0;
}

/// False if none of the reals that lie in place in `count` values is a NaN.
REPRISE_INLINE bool may_hold_nan(const TypeInfo& type, const void* first, std::size_t count) {
    if (type.real_words.size() < real_scan_words) return !type.real_words.empty();
    const std::size_t words = count * type.size / 4;
    if (words <= 8) return has_nan_word(first, type.real_words.data(), 0, words);
    return has_nan_among_many(first, words, type.real_words);
}

} // namespace reprise::detail
