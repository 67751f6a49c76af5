#pragma once

#include "world/table.hpp"

#include <reprise/world/prefab.hpp>

#include <cstdint>
#include <optional>
#include <vector>

namespace reprise::detail {

/// Where each entity of every scene lives, and the changes to that which wait for references to end.
class Entities {
public:
    static constexpr std::size_t max_count = std::size_t{1} << 26;

    using Slot = Locator::Slot;

    struct Place {
        Table* table;
        std::size_t row;
    };

    /// While one exists, no row moves.
    class Hold {
    public:
        explicit Hold(Entities& entities) : entities_(entities) { entities_.begin_hold(); }
        Hold(const Hold&) = delete;
        Hold& operator=(const Hold&) = delete;
        ~Hold() { entities_.end_hold(); }

    private:
        Entities& entities_;
    };

    /// A table that a running pass is to visit, with its size when the pass began.
    struct Visit {
        const Table* table;
        std::size_t rows;
    };

    explicit Entities(std::pmr::memory_resource& memory) : memory_(memory) {}

    /// Nothing if it is dead.
    std::optional<Place> find(Entity entity) const {
        return locator_.lives(entity) ? std::optional{place_of(entity.index)} : std::nullopt;
    }
    /// Nothing unless it lives and is active.
    std::optional<Place> find_active(Entity entity) const;
    /// Nothing unless it is dead and its row has not been reclaimed.
    std::optional<Place> find_remains(Entity entity) const;

    const Locator& locator() const { return locator_; }
    BlockIndex& blocks() { return blocks_; }

    Entity spawn(Scope& scope, std::span<const Part> parts);
    void destroy(Entity entity);
    void add(Entity entity, Part part);
    void remove(Entity entity, const TypeInfo& type);
    void move(Entity entity, Scope& to);

    void begin_hold() { ++holds_; }
    void end_hold() {
        if (--holds_ == 0 && !(changes_.empty() && dead_.empty())) settle();
    }
    bool held() const { return holds_ > 0; }
    /// The visits of all running passes, outermost first.
    std::vector<Visit>& visits() { return visits_; }

    /// During a tick the dead keep their rows, so that the events which they sent can still select by them.
    void keep_remains(bool keep) { keep_remains_ = keep; }
    std::size_t remains() const { return dead_.size(); }
    void reclaim_remains();
    /// Kills all entities of a scene that is about to go.
    void release_all(const Scope& scope);
    /// Whether any entity changed scene since this was last asked.
    bool take_moved() { return std::exchange(moved_, false); }

    // For snapshots.
    std::span<const Slot> slots() const { return slots_; }
    const std::vector<std::uint32_t>& free_list() const { return free_; }
    void reset(std::span<const std::uint32_t> generations, const std::vector<std::uint32_t>& free_list);
    /// Gives a living entity that has no row yet one in `table`.
    std::size_t place(Entity entity, Table& table);

private:
    struct Change {
        Entity entity{};
        AnyValue added{};
        const TypeInfo* removed = nullptr;
        Scope* destination = nullptr;
    };

    Place place_of(std::uint32_t index) const {
        const std::uint32_t spot = slots_[index].spot;
        const auto [table, first_row] = blocks_.owner(spot / Locator::block_rows);
        return {table, first_row + spot % Locator::block_rows};
    }

    void add_slot(Slot slot);
    void request(Change change);
    void settle();
    void apply(const Change& change);
    void remove_row(Table& table, std::size_t row);

    std::vector<Slot> slots_;
    Locator locator_;
    BlockIndex blocks_{locator_};
    std::vector<std::uint32_t> free_;
    std::vector<std::uint32_t> dead_;
    std::vector<Change> changes_;
    std::vector<Visit> visits_;
    std::vector<const TypeInfo*> scratch_types_;
    std::pmr::memory_resource& memory_;
    int holds_ = 0;
    bool keep_remains_ = false;
    bool moved_ = false;
};

} // namespace reprise::detail
