#pragma once

#include "core/values.hpp"

#include <reprise/world/entity.hpp>

#include <memory>
#include <span>
#include <vector>

namespace reprise::detail {

class Scope;

enum RowStatus : std::uint8_t { row_active, row_inactive, row_dead };

/// The entities of one scene that have the same set of components, a column for each.
/// Rows lie in pages, so adding one never moves another.
class Table {
public:
    static constexpr std::size_t page_rows = 256;

    /// `types` must be in the order of `sort_types`.
    Table(Scope& scope, std::span<const TypeInfo* const> types);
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
        const std::size_t offset = offsets_[type.index];
        return offset != 0 ? advanced(&page_of(row), offset + row % page_rows * type.size) : nullptr;
    }
    Entity& entity(std::size_t row) const { return page_of(row).entities[row % page_rows]; }
    const std::uint8_t& status(std::size_t row) const { return page_of(row).statuses[row % page_rows]; }
    void set_status(std::size_t row, RowStatus status);

    /// Adds an active row, whose cells the caller must construct.
    std::size_t add_row(Entity entity);
    /// Destroys a row's cells and moves the last row into its place.
    void remove_row(std::size_t row);

private:
    /// The columns follow it in memory.
    struct Page {
        Entity entities[page_rows];
        std::uint8_t statuses[page_rows];
    };

    Page& page_of(std::size_t row) const { return *pages_[row / page_rows]; }

    std::vector<std::size_t> offsets_; ///< in a page, by `TypeInfo::index`; 0 for no column
    std::vector<Page*> pages_;
    Scope& scope_;
    std::vector<const TypeInfo*> types_;
    std::size_t page_bytes_ = sizeof(Page);
    std::size_t page_alignment_ = 64;
    std::size_t size_ = 0;
    std::uint32_t absent_count_ = 0;
};

} // namespace reprise::detail
