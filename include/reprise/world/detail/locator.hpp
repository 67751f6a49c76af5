#pragma once

#include <reprise/world/entity.hpp>

#include <cstddef>
#include <cstdint>

namespace reprise::detail {

/// Finds any entity's component. It is inline, so that a loop of look-ups is little more than their reads of memory.
struct Locator {
    /// The most rows that lie side by side, as one block of a table.
    static constexpr std::uint32_t block_rows = 1 << 14;
    static constexpr std::uint32_t nowhere = UINT32_MAX;

    struct Slot {
        std::uint32_t generation = 0; ///< odd while the entity lives
        std::uint32_t spot = nowhere; ///< its block's number times `block_rows`, plus its row in the block
    };

    const Slot* slots = nullptr;
    std::size_t slot_count = 0;
    /// For each block, where its columns start, by `TypeInfo::index`; null for those that it lacks.
    std::byte* const* const* blocks = nullptr;

    bool lives(Entity entity) const {
        return entity.index < slot_count && entity.generation % 2 != 0 &&
               slots[entity.index].generation == entity.generation;
    }

    /// Null if the entity is dead or has no such component.
    void* find(Entity entity, std::uint32_t type_index, std::size_t type_size) const {
        if (!lives(entity)) return nullptr;
        const std::uint32_t spot = slots[entity.index].spot;
        std::byte* column = blocks[spot / block_rows][type_index];
        return column ? column + spot % block_rows * type_size : nullptr;
    }
};

} // namespace reprise::detail
