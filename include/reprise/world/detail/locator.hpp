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
enum class DirtyFlag : std::uint8_t {
    clean = 0,    ///< not since it was last restored
    captured = 1, ///< not since it was last captured
    dirty = 2,
};

/// Finds any entity's component, and marks what it hands out for writing as dirty. It is inline, so that a loop of
/// look-ups is little more than their reads of memory.
struct Locator {
    /// The most rows that lie side by side, as one block of a table.
    static constexpr std::uint32_t block_rows = 1 << 14;
    /// Changes are tracked for this many rows together.
    static constexpr std::uint32_t page_rows = 256;
    /// A location in block 0, which has no columns.
    static constexpr std::uint32_t nowhere = 0;

    /// Two rows of dirty flags, one for each page, lie before a column or a struct of state. The first is for
    /// references that a tick hands out, which end with it. The second is for those given between ticks, which may be
    /// kept and written through at any time until a restore.
    static constexpr std::ptrdiff_t external_flags = -std::ptrdiff_t{block_rows / page_rows};
    static constexpr std::ptrdiff_t tick_flags = 2 * external_flags;

    struct Slot {
        std::uint32_t generation = 0;     ///< odd while the entity lives
        std::uint32_t location = nowhere; ///< its block's number times `block_rows`, plus its row in the block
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
    std::ptrdiff_t flags = external_flags;
    /// Whether an entity has been destroyed, activated or deactivated, or waits for a change of its components.
    bool needs_flush = false;

    bool lives(Entity entity) const {
        return entity.index < slot_count && slots[entity.index].generation == entity.generation &&
               entity.generation % 2 != 0;
    }
    /// `nowhere` if it is dead.
    std::uint32_t location_of(Entity entity) const { return lives(entity) ? slots[entity.index].location : nowhere; }
    const Block& block_at(std::uint32_t location) const { return blocks[location / block_rows]; }
    /// The scene of whichever entity has this index; null if none has.
    const World* world_at(std::uint32_t index) const {
        return index < slot_count ? block_at(slots[index].location).world : nullptr;
    }
    std::byte* column_at(std::uint32_t location, std::uint32_t type_index) const {
        return columns[type_index][location / block_rows];
    }

    /// For the struct of state that starts at `start`.
    void mark_dirty(std::byte* start) const { set_dirty(start + flags); }
    /// For a page of the column that starts there.
    void mark_dirty(std::byte* start, std::size_t page) const { set_dirty(start + flags + page); }

    /// Null if the block has no such column.
    template <bool Writes>
    std::byte* cell(std::uint32_t location, std::uint32_t type_index, std::size_t type_size) const {
        return cell_in<Writes>(columns[type_index], flags, location, type_size);
    }

    /// The same, for an entity. All that is the same for each is read first, so that a loop reads it once.
    template <bool Writes>
    std::byte* find(Entity entity, std::uint32_t type_index, std::size_t type_size) const {
        const Columns starts = columns[type_index];
        const std::ptrdiff_t row_of_flags = flags;
        const Slot* const all = slots;
        // A free slot has no columns, so it does not matter whether the generation is a living one's.
        if (entity.index >= slot_count || all[entity.index].generation != entity.generation) return nullptr;
        return cell_in<Writes>(starts, row_of_flags, all[entity.index].location, type_size);
    }

    template <bool Writes>
    static std::byte* cell_in(Columns starts, std::ptrdiff_t flags, std::uint32_t location, std::size_t size) {
        std::byte* column = starts[location / block_rows];
        if (!column) return nullptr;
        if constexpr (Writes) set_dirty(column + flags + location % block_rows / page_rows);
        return column + location % block_rows * size;
    }

private:
    static void set_dirty(std::byte* place) {
        // A store to an address that is known late can hold up the loads after it; a test does not.
        if (DirtyFlag& flag = *reinterpret_cast<DirtyFlag*>(place); flag != DirtyFlag::dirty) [[unlikely]]
            flag = DirtyFlag::dirty;
    }
};

} // namespace reprise::detail
