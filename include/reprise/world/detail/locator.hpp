#pragma once

#include <reprise/core/detail/type_info.hpp>
#include <reprise/world/entity.hpp>

#include <cstddef>
#include <cstdint>

namespace reprise {
class World;
}

namespace reprise::detail {

class Table;

/// Whether a page of a column, or a struct of state, may have been written.
enum class Mark : std::uint8_t {
    clean = 0,    ///< not since it was last restored
    captured = 1, ///< not since it was last captured
    dirty = 2,
};

/// Finds any entity's component, and marks what is handed out for writing. It is inline, so that a loop of look-ups
/// is little more than their reads of memory.
struct Locator {
    /// The most rows that lie side by side, as one block of a table.
    static constexpr std::uint32_t block_rows = 1 << 14;
    /// Changes are tracked for this many rows together.
    static constexpr std::uint32_t page_rows = 256;
    /// A spot in block 0, which has no columns.
    static constexpr std::uint32_t nowhere = 0;

    /// Two rows of marks, one for each page, lie before a column or a struct of state. The first is for references
    /// that a tick hands out, which end with it. The second is for those given between ticks, which may be kept and
    /// written through at any time until a restore.
    static constexpr std::ptrdiff_t lent_marks = -std::ptrdiff_t{block_rows / page_rows};
    static constexpr std::ptrdiff_t tick_marks = 2 * lent_marks;

    struct Slot {
        std::uint32_t generation = 0; ///< odd while the entity lives
        std::uint32_t spot = nowhere; ///< its block's number times `block_rows`, plus its row in the block
    };

    struct Block {
        const World* world = nullptr;
        bool* absent = nullptr; ///< for each row: whether it is dead or inactive
        Table* table = nullptr;
        std::uint32_t first_row = 0; ///< in the table
        std::uint32_t rows = 0;      ///< in use or not
    };

    const Slot* slots = nullptr;
    std::size_t slot_count = 0;
    const Block* blocks = nullptr;
    /// For each `TypeInfo::index`, for each block: where that column starts, or null. Index 0 is for the entities.
    std::byte* const* columns = nullptr;
    std::size_t block_capacity = 0;
    std::ptrdiff_t marks = lent_marks;
    /// Whether an entity has died, woken or been put to rest, or waits for a change of its components.
    bool unsettled = false;

    bool lives(Entity entity) const {
        return entity.index < slot_count && slots[entity.index].generation == entity.generation &&
               entity.generation % 2 != 0;
    }
    /// `nowhere` if it is dead.
    std::uint32_t spot_of(Entity entity) const { return lives(entity) ? slots[entity.index].spot : nowhere; }
    const Block& block_at(std::uint32_t spot) const { return blocks[spot / block_rows]; }
    std::byte* column_at(std::uint32_t spot, std::uint32_t type_index) const {
        return (columns + type_index * block_capacity)[spot / block_rows];
    }

    /// Marks a page of the column, or the struct of state, that starts at `start`.
    void mark(std::byte* start, std::size_t page = 0) const {
        (reinterpret_cast<Mark*>(start) + marks)[page] = Mark::dirty;
    }

    /// Null if the block has no such column.
    template <bool Writes>
    std::byte* cell(std::uint32_t spot, std::uint32_t type_index, std::size_t type_size) const {
        std::byte* column = column_at(spot, type_index);
        if (!column) return nullptr;
        if constexpr (Writes) mark(column, spot % block_rows / page_rows);
        return column + spot % block_rows * type_size;
    }
};

} // namespace reprise::detail
