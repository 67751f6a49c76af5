#pragma once

#include <reprise/core/math.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

namespace reprise {

/// A deterministic random number generator (RNG) that is plain data. Its algorithm (SplitMix64) and the results of its
/// functions will never change.
struct Random {
    std::uint64_t state = 0;

    /// The generator for a seed and a stream name.
    static Random seeded(std::uint64_t seed, std::string_view stream = {});

    /// 64 random bits.
    std::uint64_t bits();
    /// A random int from `low` to `high`, inclusive. Throws an `Error` if `low` is the greater.
    int between(int low, int high);
    /// A random float from `low` to `high`.
    float uniform(float low = 0, float high = 1);
    /// A random float from a normal (Gaussian) distribution with that mean and standard deviation.
    float normal(float mean = 0, float deviation = 1);
    /// True with that probability.
    bool chance(float probability);
    /// A random unit vector.
    Vec2 direction();
    /// A random point in `area`.
    Vec2 point_in(Rect area);
    /// A random index from 0 to `count` - 1. Throws an `Error` if `count` is 0.
    std::size_t index(std::size_t count);

    /// A random element of an array or a vector.
    template <class Items>
    auto& pick(Items& items) {
        return items[index(std::size(items))];
    }

    /// Puts the items of an array or a vector in a random order.
    template <class Items>
    void shuffle(Items& items) {
        for (std::size_t left = std::size(items); left > 1; --left) std::swap(items[left - 1], items[index(left)]);
    }
};

} // namespace reprise
