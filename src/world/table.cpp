#include "world/table.hpp"

#include "core/catalogue.hpp"

#include <algorithm>
#include <new>

namespace reprise::detail {

Table::Table(Scope& scope, std::span<const TypeInfo* const> types)
    : offsets_(all_types().size() + 1), scope_(scope), types_(types.begin(), types.end()) {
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
    for (Page* page : pages_) operator delete(page, std::align_val_t{page_alignment_});
}

void Table::sort_types(std::vector<const TypeInfo*>& types) {
    std::ranges::sort(types, {}, [](const TypeInfo* type) { return std::pair{type->name, type->index}; });
    types.erase(std::unique(types.begin(), types.end()), types.end());
}

void Table::set_status(std::size_t row, RowStatus status) {
    std::uint8_t& stored = page_of(row).statuses[row % page_rows];
    if (stored != row_active) --absent_count_;
    if (status != row_active) ++absent_count_;
    stored = status;
}

std::size_t Table::add_row(Entity entity) {
    if (size_ == pages_.size() * page_rows) {
        pages_.push_back(new (operator new(page_bytes_, std::align_val_t{page_alignment_})) Page);
    }
    Page& page = page_of(size_);
    page.entities[size_ % page_rows] = entity;
    page.statuses[size_ % page_rows] = row_active;
    return size_++;
}

void Table::remove_row(std::size_t row) {
    const std::size_t last = --size_;
    if (status(row) != row_active) --absent_count_;
    entity(row) = entity(last);
    page_of(row).statuses[row % page_rows] = status(last);
    for (const TypeInfo* type : types_) {
        void* hole = cell(*type, row);
        destroy(*type, hole);
        if (row == last) continue;
        void* filler = cell(*type, last);
        move_construct(*type, hole, filler);
        destroy(*type, filler);
    }
}

} // namespace reprise::detail
