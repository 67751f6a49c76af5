#pragma once

#include "core/values.hpp"

#include <reprise/world/detail/locator.hpp>

#include <memory>
#include <span>
#include <vector>

namespace reprise::detail {

class Scope;
class Table;

enum RowStatus : std::uint8_t { row_active, row_inactive, row_dead };

/// Numbers the blocks of all tables, so that 32 bits can say where any entity is. The numbers are not state.
class BlockIndex {
public:
    struct Owner {
        Table* table;
        std::size_t first_row;
    };

    /// Keeps the locator's `blocks` up to date.
    explicit BlockIndex(Locator& locator) : locator_(locator) {}

    std::uint32_t add(std::byte* const* columns, Owner owner);
    void remove(std::uint32_t number) { free_.push_back(number); }
    const Owner& owner(std::uint32_t number) const { return owners_[number]; }

private:
    Locator& locator_;
    std::vector<std::byte* const*> columns_;
    std::vector<Owner> owners_;
    std::vector<std::uint32_t> free_;
};

/// The entities of one scene that have the same set of components, a column for each.
/// Rows lie in blocks, so adding one never moves another. A block is a whole number of pages.
class Table {
public:
    static constexpr std::size_t page_rows = 256;

    /// `types` must be in the order of `sort_types`.
    Table(Scope& scope, BlockIndex& index, std::span<const TypeInfo* const> types);
    Table(const Table&) = delete;
    Table& operator=(const Table&) = delete;
    ~Table();

    /// By name, so that the order does not depend on which type a program used first.
    static void sort_types(std::vector<const TypeInfo*>& types);

    Scope& scope() const { return scope_; }
    std::span<const TypeInfo* const> types() const { return types_; }
    std::size_t size() const { return size_; }
    /// How many rows are dead or inactive.
    const std::uint32_t& absent_count() const { return absent_count_; }

    bool has(const TypeInfo& type) const { return offsets_[type.index] != 0; }
    /// Null if there is no such column.
    void* cell(const TypeInfo& type, std::size_t row) const {
        std::byte* column = page_of(row).columns[type.index];
        return column ? column + row_in_block(row) * type.size : nullptr;
    }
    Entity& entity(std::size_t row) const { return page_of(row).entities[row % page_rows]; }
    const std::uint8_t& status(std::size_t row) const { return page_of(row).statuses[row % page_rows]; }
    void set_status(std::size_t row, RowStatus status);

    /// How many rows from this one on lie side by side, in use or not.
    std::size_t rows_beside(std::size_t row) const { return page_of(row).block_rows - row_in_block(row); }
    /// As a `Locator::Slot` has it.
    std::uint32_t spot_of(std::size_t row) const {
        return page_of(row).first_spot + static_cast<std::uint32_t>(row % page_rows);
    }

    /// Adds an active row, whose cells the caller must construct.
    std::size_t add_row(Entity entity);
    /// Destroys a row's cells and moves the last row into its place.
    void remove_row(std::size_t row);

private:
    struct Block {
        std::byte* memory;
        std::vector<std::byte*> columns;
        std::uint32_t number;
    };

    struct Page {
        std::byte* const* columns; ///< the block's
        Entity* entities;
        std::uint8_t* statuses;
        std::uint32_t first_spot;
        std::uint32_t block_rows;
    };

    const Page& page_of(std::size_t row) const { return pages_[row / page_rows]; }
    std::size_t row_in_block(std::size_t row) const { return spot_of(row) % Locator::block_rows; }
    void add_block();

    std::vector<std::size_t> offsets_; ///< in a block of one page, by `TypeInfo::index`; 0 for no column
    std::vector<Page> pages_;
    std::vector<Block> blocks_;
    BlockIndex& index_;
    Scope& scope_;
    std::vector<const TypeInfo*> types_;
    std::size_t page_bytes_ = page_rows * (sizeof(Entity) + 1);
    std::size_t page_alignment_ = 64;
    std::size_t size_ = 0;
    std::uint32_t absent_count_ = 0;
};

} // namespace reprise::detail
