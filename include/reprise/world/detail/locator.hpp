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

    /// For each block: where its column of one type starts, or null.
    using Columns = std::byte* const*;

    const Slot* slots = nullptr;
    std::size_t slot_count = 0;
    const Block* blocks = nullptr;
    /// By `TypeInfo::index`, and 0 for the entities. This list itself never moves.
    const Columns* columns = nullptr;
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
    /// The scene of whichever entity has this index; null if none has.
    const World* world_at(std::uint32_t index) const {
        return index < slot_count ? block_at(slots[index].spot).world : nullptr;
    }
    std::byte* column_at(std::uint32_t spot, std::uint32_t type_index) const {
        return columns[type_index][spot / block_rows];
    }

    /// Marks the struct of state that starts at `start`.
    void mark(std::byte* start) const { set_dirty(start + marks); }
    /// Marks a page of the column that starts there.
    void mark(std::byte* start, std::size_t page) const { set_dirty(start + marks + page); }

    /// Null if the block has no such column.
    template <bool Writes>
    std::byte* cell(std::uint32_t spot, std::uint32_t type_index, std::size_t type_size) const {
        return cell_in<Writes>(columns[type_index], marks, spot, type_size);
    }

    /// The same, for an entity. All that is the same for each is read first, so that a loop reads it once.
    template <bool Writes>
    std::byte* find(Entity entity, std::uint32_t type_index, std::size_t type_size) const {
        const Columns starts = columns[type_index];
        const std::ptrdiff_t row_of_marks = marks;
        const Slot* const all = slots;
        // A free slot has no columns, so it does not matter whether the generation is a living one's.
        if (entity.index >= slot_count || all[entity.index].generation != entity.generation) return nullptr;
        return cell_in<Writes>(starts, row_of_marks, all[entity.index].spot, type_size);
    }

    template <bool Writes>
    static std::byte* cell_in(Columns starts, std::ptrdiff_t marks, std::uint32_t spot, std::size_t size) {
        std::byte* column = starts[spot / block_rows];
        if (!column) return nullptr;
        if constexpr (Writes) set_dirty(column + marks + spot % block_rows / page_rows);
        return column + spot % block_rows * size;
    }

private:
    static void set_dirty(std::byte* place) {
        // A store to an address that is known late can hold up the loads after it; a test does not.
        if (Mark& mark = *reinterpret_cast<Mark*>(place); mark != Mark::dirty) [[unlikely]]
            mark = Mark::dirty;
    }
};

} // namespace reprise::detail
