#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace reprise::detail {

/// A hash table with linear probing, which is cleared in constant time and keeps its memory. It cannot be iterated, so
/// no result depends on its order.
template <class Value>
class LookupTable {
public:
    void clear() {
        ++generation_;
        size_ = 0;
    }

    /// Null if there is none. Valid until the next `set`.
    const Value* find(std::uint64_t key) const {
        if (size_ == 0) return nullptr;
        const Slot& slot = slots_[place_of(key)];
        return slot.generation == generation_ ? &slot.value : nullptr;
    }

    /// Adds or replaces.
    void set(std::uint64_t key, const Value& value) {
        if (2 * size_ >= slots_.size()) grow();
        Slot& slot = slots_[place_of(key)];
        if (slot.generation != generation_) ++size_;
        slot = {key, generation_, value};
    }

private:
    struct Slot {
        std::uint64_t key = 0;
        std::uint64_t generation = 0; ///< It is vacant unless this is the table's.
        Value value{};
    };

    /// The key's slot, or the vacant one where it would go.
    std::size_t place_of(std::uint64_t key) const {
        // Fibonacci hashing, twice, so that both halves of the key reach all bits of the place.
        constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
        std::uint64_t hash = key * golden_ratio;
        hash = (hash ^ hash >> 32) * golden_ratio;
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = (hash >> 32) & mask;
        while (slots_[place].generation == generation_ && slots_[place].key != key) place = (place + 1) & mask;
        return place;
    }

    void grow() {
        const std::size_t count = std::max<std::size_t>(2 * slots_.size(), 16);
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(count))) {
            if (slot.generation == generation_) slots_[place_of(slot.key)] = slot;
        }
    }

    std::vector<Slot> slots_; ///< a power of two of them, at most half in use
    std::size_t size_ = 0;
    std::uint64_t generation_ = 1;
};

} // namespace reprise::detail
