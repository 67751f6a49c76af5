#pragma once

#include "core/values.hpp"

#include <reprise/world/entity.hpp>

#include <memory>
#include <span>
#include <vector>

namespace reprise::detail {

class Scope;
class Table;

enum RowStatus : std::uint8_t { row_active, row_inactive, row_dead };

/// 256 rows of a table. Several pages share a block, in which each column runs on unbroken, so that a pass over a large
/// table reads memory as it would plain arrays.
struct Page {
    static constexpr std::size_t rows = 256;

    std::byte* block = nullptr;
    const std::size_t* offsets = nullptr; ///< of columns in a block of one page, by `TypeInfo::index`; 0 for none
    Table* table = nullptr;
    std::uint32_t first_row = 0;
    std::uint16_t rows_before = 0; ///< in the block
    std::uint8_t shift = 0;        ///< the block has `1 << shift` pages

    // `row` counts from the page's first.
    Entity& entity(std::size_t row) const { return reinterpret_cast<Entity*>(block)[rows_before + row]; }
    std::uint8_t& status(std::size_t row) const {
        return reinterpret_cast<std::uint8_t*>(block)[(rows * sizeof(Entity) << shift) + rows_before + row];
    }
    void* cell(const TypeInfo& type, std::size_t row) const {
        const std::size_t offset = offsets[type.index];
        return offset != 0 ? block + (offset << shift) + (rows_before + row) * type.size : nullptr;
    }
};

/// Numbers the pages of all tables, so that 32 bits can say where any entity is. The numbers are not state.
class PageIndex {
public:
    std::uint32_t add(const Page& page);
    void remove(std::uint32_t number) { free_.push_back(number); }
    const Page& operator[](std::size_t number) const { return pages_[number]; }

private:
    std::vector<Page> pages_;
    std::vector<std::uint32_t> free_;
};

/// The entities of one scene that have the same set of components, a column for each.
/// Rows lie in pages, so adding one never moves another.
class Table {
public:
    static constexpr std::size_t page_rows = Page::rows;

    /// `types` must be in the order of `sort_types`.
    Table(Scope& scope, PageIndex& index, std::span<const TypeInfo* const> types);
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
    void* cell(const TypeInfo& type, std::size_t row) const { return page_of(row).cell(type, row % page_rows); }
    Entity& entity(std::size_t row) const { return page_of(row).entity(row % page_rows); }
    const std::uint8_t& status(std::size_t row) const { return page_of(row).status(row % page_rows); }
    void set_status(std::size_t row, RowStatus status);

    /// How many rows from this one on lie side by side, in use or not.
    std::size_t rows_beside(std::size_t row) const {
        const Page& page = page_of(row);
        return (page_rows << page.shift) - page.rows_before - row % page_rows;
    }
    /// Its page's number in the `PageIndex` times `page_rows`, plus its place in the page.
    std::uint32_t spot_of(std::size_t row) const {
        return static_cast<std::uint32_t>(page_numbers_[row / page_rows] * page_rows + row % page_rows);
    }

    /// Adds an active row, whose cells the caller must construct.
    std::size_t add_row(Entity entity);
    /// Destroys a row's cells and moves the last row into its place.
    void remove_row(std::size_t row);

private:
    const Page& page_of(std::size_t row) const { return pages_[row / page_rows]; }
    void add_block();

    std::vector<std::size_t> offsets_;
    std::vector<Page> pages_;
    std::vector<std::uint32_t> page_numbers_;
    PageIndex& index_;
    Scope& scope_;
    std::vector<const TypeInfo*> types_;
    std::size_t page_bytes_ = page_rows * (sizeof(Entity) + 1);
    std::size_t page_alignment_ = 64;
    std::size_t size_ = 0;
    std::uint32_t absent_count_ = 0;
};

} // namespace reprise::detail
