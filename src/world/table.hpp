#pragma once

#include "core/internal.hpp"
#include "world/dirty_flags.hpp"

#include <cassert>
#include <span>
#include <vector>

namespace reprise::detail {

class WorldData;

/// Numbers the blocks of all tables, so that 32 bits can say where any entity is, and keeps the locator's lists of
/// them. The numbers are not state.
class BlockIndex {
public:
    explicit BlockIndex(Locator& locator);

    const Locator& locator() const { return locator_; }
    /// Returns the location of the block's first row. It has no columns yet.
    std::uint32_t add(const Locator::Block& block);
    void set_column(std::uint32_t location, std::uint32_t type_index, std::byte* start);
    /// Its columns must have been set to null.
    void remove(std::uint32_t location) { free_.push_back(location / Locator::block_rows); }

private:
    void grow();

    Locator& locator_;
    std::vector<Locator::Block> blocks_;
    std::vector<std::byte*> no_columns_; ///< for the types that no table has had
    std::vector<std::vector<std::byte*>> columns_;
    std::vector<Locator::Columns> lists_;
    std::vector<std::uint32_t> free_;
};

/// An archetype: the entities of one scene that have the same set of components, with a column for each.
/// Rows lie in blocks, so adding one never moves another. A block is a whole number of pages.
class Table : NonCopyable {
public:
    static constexpr std::size_t page_rows = Locator::page_rows;

    /// `types` must be in the order of `sort_types`.
    Table(WorldData& world_data, BlockIndex& index, std::span<const TypeInfo* const> types);
    ~Table();

    /// By name, so that the order does not depend on which type a program used first.
    static void sort_types(std::vector<const TypeInfo*>& types);

    WorldData& world_data() const { return data_; }
    std::span<const TypeInfo* const> types() const { return types_; }
    bool has(const TypeInfo& type) const { return has_[type.index]; }
    std::size_t size() const { return size_; }
    std::size_t page_count() const { return (size_ + page_rows - 1) / page_rows; }
    /// How many rows are dead or inactive.
    std::size_t absent_count() const { return absent_count_; }

    /// The table with this type added, or taken away if it has it.
    Table& toggled(const TypeInfo& type) {
        for (const Edge& edge : edges_) {
            if (edge.type == &type) return *edge.table;
        }
        return add_edge(type);
    }
    /// For when other tables go.
    void forget_edges() { edges_.clear(); }

    /// As a `Locator::Slot` has it.
    std::uint32_t location_of(std::size_t row) const {
        assert(row / page_rows < page_locations_.size());
        return page_locations_[row / page_rows] + static_cast<std::uint32_t>(row % page_rows);
    }
    /// Null if there is no such column. Whoever writes to it must mark it dirty.
    void* cell(const TypeInfo& type, std::size_t row) const {
        return locator_.cell<false>(location_of(row), type.index, type.size);
    }
    const Entity& entity(std::size_t row) const { return entity_at(location_of(row)); }
    const bool& absent(std::size_t row) const { return absent_at(location_of(row)); }
    void set_absent(std::size_t row, bool absent);

    /// The dirty flags of a page of a column. Those of type 0, the entities, stand for all of the page's columns.
    DirtyFlags flags(std::uint32_t type_index, std::size_t page) const {
        return flags_at(page_locations_[page], type_index);
    }

    /// Calls `visit` with each page in use that is dirty in any column, or with `written`, that is not clean.
    void each_dirty_page(bool written, FunctionRef<void(std::size_t page)> visit) const;
    /// Whether any of its types is `TypeInfo::untracked`.
    bool untracked() const { return untracked_; }

    /// Adds an active row, whose cells the caller must construct. Returns its location.
    std::uint32_t add_row(Entity entity) {
        const std::uint32_t location = next_location();
        ++size_;
        entity_at(location) = entity;
        absent_at(location) = false;
        flags_at(location, 0).touch();
        return location;
    }
    /// Takes out the rows of the first few `entities`, and returns how many: at least the first, which must be here.
    /// Each time, the last row fills the hole. The cells go to new rows of `to`, which lie side by side, and those with
    /// no column there are destroyed. With no `to`, all are. `slots` are kept up to date.
    std::size_t move_rows(std::span<const Entity> entities, Table* to, std::span<Locator::Slot> slots);

    /// For a restore: drops rows from the end, or adds active ones with default values and no entity.
    void resize(std::size_t rows);
    void set_entity(std::size_t row, Entity entity) { entity_at(location_of(row)) = entity; }

private:
    struct Edge {
        const TypeInfo* type;
        Table* table;
    };

    struct Block {
        std::byte* memory;
        std::uint32_t first_location;
    };

    Entity& entity_at(std::uint32_t location) const {
        return reinterpret_cast<Entity*>(locator_.column_at(location, 0))[location % Locator::block_rows];
    }
    bool& absent_at(std::uint32_t location) const {
        return locator_.block_at(location).absent[location % Locator::block_rows];
    }
    DirtyFlags flags_at(std::uint32_t location, std::uint32_t type_index) const {
        return DirtyFlags{locator_.column_at(location, type_index), location % Locator::block_rows / page_rows};
    }
    std::uint32_t next_location() {
        if (size_ == page_locations_.size() * page_rows) add_block();
        return location_of(size_);
    }
    Table& add_edge(const TypeInfo& type);
    void add_block();

    const Locator& locator_;
    std::size_t size_ = 0;
    std::size_t absent_count_ = 0;
    std::vector<std::uint32_t> page_locations_; ///< of each page's first row
    std::vector<const TypeInfo*> types_;
    std::vector<Edge> edges_;
    std::vector<bool> has_; ///< by `TypeInfo::index`
    std::vector<Block> blocks_;
    std::size_t alignment_ = 64;
    bool untracked_ = false;
    BlockIndex& index_;
    WorldData& data_;
};

} // namespace reprise::detail
