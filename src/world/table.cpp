#include "world/table.hpp"

#include "core/catalogue.hpp"

#include <algorithm>
#include <bit>
#include <new>

namespace reprise::detail {

std::uint32_t PageIndex::add(const Page& page) {
    if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(pages_.size()));
        pages_.emplace_back();
        free_.reserve(pages_.capacity()); // so that a table's destructor allocates nothing
    }
    const std::uint32_t number = free_.back();
    free_.pop_back();
    pages_[number] = page;
    return number;
}

Table::Table(Scope& scope, PageIndex& index, std::span<const TypeInfo* const> types)
    : offsets_(all_types().size() + 1), index_(index), scope_(scope), types_(types.begin(), types.end()) {
    for (const TypeInfo* type : types_) {
        page_alignment_ = std::max(page_alignment_, type->align);
        const std::size_t offset = (page_bytes_ + type->align - 1) / type->align * type->align;
        offsets_[type->index] = offset;
        page_bytes_ = offset + page_rows * type->size;
    }
}

Table::~Table() {
    for (const TypeInfo* type : types_) {
        for (std::size_t row = 0; type->destroy && row < size_; ++row) type->destroy(cell(*type, row));
    }
    for (const std::uint32_t number : page_numbers_) index_.remove(number);
    for (const Page& page : pages_) {
        if (page.rows_before == 0) operator delete(page.block, std::align_val_t{page_alignment_});
    }
}

void Table::sort_types(std::vector<const TypeInfo*>& types) {
    std::ranges::sort(types, {}, [](const TypeInfo* type) { return std::pair{type->name, type->index}; });
    types.erase(std::unique(types.begin(), types.end()), types.end());
}

void Table::set_status(std::size_t row, RowStatus status) {
    std::uint8_t& stored = page_of(row).status(row % page_rows);
    if (stored != row_active) --absent_count_;
    if (status != row_active) ++absent_count_;
    stored = status;
}

/// A block adds at most half to a table, and at most 64 pages.
void Table::add_block() {
    const auto shift = static_cast<std::uint8_t>(std::clamp(static_cast<int>(std::bit_width(pages_.size())) - 2, 0, 6));
    auto* block = static_cast<std::byte*>(operator new(page_bytes_ << shift, std::align_val_t{page_alignment_}));
    for (std::size_t before = 0; before < page_rows << shift; before += page_rows) {
        const auto first_row = static_cast<std::uint32_t>(pages_.size() * page_rows);
        pages_.push_back({block, offsets_.data(), this, first_row, static_cast<std::uint16_t>(before), shift});
        page_numbers_.push_back(index_.add(pages_.back()));
    }
}

std::size_t Table::add_row(Entity entity) {
    if (size_ == pages_.size() * page_rows) add_block();
    const Page& page = page_of(size_);
    page.entity(size_ % page_rows) = entity;
    page.status(size_ % page_rows) = row_active;
    return size_++;
}

void Table::remove_row(std::size_t row) {
    const std::size_t last = --size_;
    const Page page = page_of(row);
    const Page last_page = page_of(last);
    if (status(row) != row_active) --absent_count_;
    page.entity(row % page_rows) = last_page.entity(last % page_rows);
    page.status(row % page_rows) = last_page.status(last % page_rows);
    for (const TypeInfo* type : types_) {
        void* hole = page.cell(*type, row % page_rows);
        destroy(*type, hole);
        if (row == last) continue;
        void* filler = last_page.cell(*type, last % page_rows);
        move_construct(*type, hole, filler);
        destroy(*type, filler);
    }
}

} // namespace reprise::detail
