#pragma once

#include "world/table.hpp"

#include <reprise/world/detail/query_cursor.hpp>
#include <reprise/world/prefab.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace reprise::detail {

/// Where each entity of every scene lives, and the changes to that which wait for references to end.
class Entities {
public:
    static constexpr std::size_t max_count = std::size_t{1} << 26;
    /// Changes to the generations and to the free list are tracked for this many slots together.
    static constexpr std::size_t page_slots = 1024;

    using Slot = Locator::Slot;

    struct Place {
        Table* table;
        std::size_t row;
    };

    /// While one exists, no row moves.
    class RowLock : NonCopyable {
    public:
        explicit RowLock(Entities& entities) : entities_(entities) { entities_.lock_rows(); }
        ~RowLock() { entities_.unlock_rows(); }

    private:
        Entities& entities_;
    };

    /// A table that a running query is to visit, with its size when the query began.
    struct TableRange {
        const Table* table;
        std::size_t rows;
    };

    explicit Entities(std::pmr::memory_resource& memory) : memory_(memory) {}

    /// Nothing if it is dead.
    std::optional<Place> find(Entity entity) const {
        return locator_.lives(entity) ? std::optional{place_of(entity.index)} : std::nullopt;
    }
    /// `Locator::nowhere` unless it lives and is active.
    std::uint32_t active_location(Entity entity) const {
        if (!locator_.lives(entity)) return Locator::nowhere;
        const std::uint32_t location = slots_[entity.index].location;
        return locator_.block_at(location).absent[location % Locator::block_rows] ? Locator::nowhere : location;
    }
    /// `Locator::nowhere` unless it is dead and its row has not been reclaimed.
    std::uint32_t location_of_dead(Entity entity) const;

    const Locator& locator() const { return locator_; }
    BlockIndex& blocks() { return blocks_; }

    Entity spawn(WorldData& world_data, std::span<const ValueRef> parts);
    void destroy(Entity entity);
    void set_active(Entity entity, bool active);
    void add(Entity entity, ValueRef part);
    void remove(Entity entity, const TypeInfo& type);
    void move(Entity entity, WorldData& to);
    /// Whether the last of the waiting changes to this component of the entity adds it.
    bool is_adding(Entity entity, const TypeInfo& type) const;

    void lock_rows() { ++locks_; }
    void unlock_rows() {
        if (--locks_ == 0 && locator_.needs_flush) flush();
    }
    bool rows_locked() const { return locks_ > 0; }
    /// Applies the waiting changes if the caller's is the only lock.
    void flush_if_outermost() {
        if (locks_ == 1) flush();
    }

    /// The same from within a listener or a system, which must hold no reference. Its end still does all that follows a
    /// flush.
    void flush_early();

    /// The ranges of all running queries, outermost first.
    std::vector<TableRange> ranges;
    QueryCursor* innermost_cursor = nullptr;
    /// Those that have changed scene, until their events have followed.
    std::vector<Entity> moved;
    /// Not state: goes up whenever a query may have gained an entity. See `Universe::after_spawns`.
    std::uint64_t revision = 1;

    /// During a tick the dead keep their rows, so that the events which they sent can still select by them.
    void begin_tick();
    void end_tick();
    std::size_t dead_count() const { return dead_.size(); }
    /// Whether it was destroyed since the waiting changes were last applied.
    bool has_just_died(Entity entity) const;
    /// Kills all entities of a scene that is about to go.
    void release_all(const WorldData& world_data);

    // For snapshots.
    std::span<const Slot> slots() const { return slots_; }
    const std::vector<std::uint32_t>& free_list() const { return free_; }
    /// Whether a page of generations has changed, or the first entry of the free list that has, since `note_capture`.
    bool page_changed(std::size_t page) const { return changed_pages_[page] == DirtyFlag::dirty; }
    std::size_t first_free_changed() const { return first_free_changed_; }
    void note_capture();
    void resize(std::size_t slots, std::size_t free);
    void set_generations(std::size_t first, std::span<const std::uint32_t> generations);
    void set_free(std::size_t first, std::span<const std::uint32_t> slots);
    void set_location(Entity entity, std::uint32_t location) { slots_[entity.index].location = location; }

private:
    /// What is to be done to some entities that stand side by side in `changed_`.
    struct Change {
        enum class Kind : std::uint8_t { add, remove, move };

        Kind kind = Kind::add;
        const TypeInfo* type = nullptr;
        WorldData* destination = nullptr;
        std::size_t first = 0;
    };

    Place place_of(std::uint32_t index) const {
        const std::uint32_t location = slots_[index].location;
        const Locator::Block& block = locator_.block_at(location);
        return {block.table, block.first_row + location % Locator::block_rows};
    }

    void next_generation(std::uint32_t index);
    void set_absent(std::uint32_t index, bool absent);
    void request(Entity entity, const Change& change);
    void flush();
    void add_now(std::span<const Entity> entities, const TypeInfo& type, std::byte* values);
    void remove_now(std::span<const Entity> entities, const TypeInfo& type);
    void move_now(std::span<const Entity> entities, WorldData& to);
    void reclaim_dead_rows();

    Locator locator_;
    std::vector<Slot> slots_;
    BlockIndex blocks_{locator_};
    std::vector<std::uint32_t> free_;
    std::vector<Entity> dead_;     ///< with the generations that their slots have now
    std::size_t flushed_dead_ = 0; ///< how many of them there were at the last `flush`
    std::vector<DirtyFlag> changed_pages_;
    std::size_t first_free_changed_ = 0;
    std::vector<Change> changes_;
    std::vector<Entity> changed_;
    /// The components that `changes_` add, in order: the bytes of plain ones, and the others.
    std::vector<std::byte> plain_values_;
    std::size_t plain_size_ = 0;
    std::vector<AnyValue> boxed_values_;
    std::pmr::memory_resource& memory_;
    int locks_ = 0;
    bool keep_dead_rows_ = false;
};

} // namespace reprise::detail
