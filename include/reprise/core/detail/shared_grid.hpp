#pragma once

#include <reprise/core/detail/shared.hpp>
#include <reprise/core/math.hpp>

#include <map>

namespace reprise::detail {

/// Visits the entries of a map whose keys lie in the rectangle from `first` to `last`, without looking at the others.
template <class Value, class Visit>
void each_between(const std::map<Vec2i, Value>& map, Vec2i first, Vec2i last, const Visit& visit) {
    for (auto entry = map.lower_bound(first); entry != map.end() && !(last < entry->first);) {
        const Vec2i key = entry->first;
        if (key.x < first.x) {
            entry = map.lower_bound({first.x, key.y});
        } else if (key.x > last.x) {
            entry = map.lower_bound({first.x, key.y + 1});
        } else {
            visit(key, entry->second);
            if (key == last) return;
            ++entry;
        }
    }
}

/// Visits each key of either map whose values are not one and the same. A value that is missing is given as empty.
template <class T, class Visit>
void each_unshared(const std::map<Vec2i, Shared<T>>& a, const std::map<Vec2i, Shared<T>>& b, const Visit& visit) {
    const Shared<T> none;
    auto in_a = a.begin(), in_b = b.begin();
    while (in_a != a.end() || in_b != b.end()) {
        const bool from_a = in_b == b.end() || (in_a != a.end() && !(in_b->first < in_a->first));
        const bool from_b = in_a == a.end() || (in_b != b.end() && !(in_a->first < in_b->first));
        const Vec2i key = from_a ? in_a->first : in_b->first;
        const Shared<T>& of_a = from_a ? (in_a++)->second : none;
        const Shared<T>& of_b = from_b ? (in_b++)->second : none;
        if (!of_a.is(of_b)) visit(key, *of_a, *of_b);
    }
}

/// A sparse plane of copy-on-write blocks, in a tree of two levels. A copy is one pointer. A change copies, and a hash
/// reads, only the path to its block.
template <class Block>
struct SharedGrid {
    /// Up to 8x8 blocks, each under its place in the whole plane.
    using Region = std::map<Vec2i, Shared<Block>>;
    static constexpr int region_bits = 3;

    static constexpr Vec2i region_of(Vec2i place) { return {place.x >> region_bits, place.y >> region_bits}; }

    /// Null if there is none.
    const Block* find(Vec2i place) const {
        const auto region = regions->find(region_of(place));
        if (region == regions->end()) return nullptr;
        const auto block = region->second->find(place);
        return block == region->second->end() ? nullptr : &*block->second;
    }

    /// Makes the block if there is none. As with `Shared::edit`, the reference is to be used at once.
    Block& edit(Vec2i place) { return regions.edit()[region_of(place)].edit()[place].edit(); }

    void erase(Vec2i place) {
        if (!find(place)) return;
        Region& region = regions.edit()[region_of(place)].edit();
        region.erase(place);
        if (region.empty()) regions.edit().erase(region_of(place));
    }

    /// Calls `visit(place, block)` for the blocks in the rectangle from `first` to `last`, region by region.
    template <class Visit>
    void each_in(Vec2i first, Vec2i last, const Visit& visit) const {
        each_between(*regions, region_of(first), region_of(last), [&](Vec2i, const Shared<Region>& region) {
            each_between(*region, first, last, [&](Vec2i place, const Shared<Block>& block) { visit(place, *block); });
        });
    }

    /// Calls `visit(place, own, others)` for each block that the two do not share. The two values may be equal.
    template <class Visit>
    void each_unshared_with(const SharedGrid& other, const Visit& visit) const {
        if (regions.is(other.regions)) return;
        each_unshared(*regions, *other.regions,
                      [&](Vec2i, const Region& own, const Region& others) { each_unshared(own, others, visit); });
    }

    friend bool operator==(const SharedGrid&, const SharedGrid&) = default;

    Shared<std::map<Vec2i, Shared<Region>>> regions{};
};

} // namespace reprise::detail
