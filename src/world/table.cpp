#include "world/table.hpp"

#include "core/catalogue.hpp"
#include "core/fail.hpp"

#include <algorithm>
#include <new>

namespace reprise::detail {

std::uint32_t BlockIndex::add(std::byte* const* columns, Owner owner) {
    if (free_.empty()) {
        if (owners_.size() == Locator::nowhere / Locator::block_rows) fail("there are too many sets of components");
        free_.push_back(static_cast<std::uint32_t>(owners_.size()));
        owners_.emplace_back();
        columns_.emplace_back();
        locator_.blocks = columns_.data();
        free_.reserve(owners_.capacity()); // so that a table's destructor allocates nothing
    }
    const std::uint32_t number = free_.back();
    free_.pop_back();
    owners_[number] = owner;
    columns_[number] = columns;
    return number;
}

Table::Table(Scope& scope, BlockIndex& index, std::span<const TypeInfo* const> types)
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
    for (const Block& block : blocks_) {
        index_.remove(block.number);
        operator delete(block.memory, std::align_val_t{page_alignment_});
    }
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

/// Blocks grow with the table, so that a pass over a large one reads memory as it would plain arrays.
void Table::add_block() {
    const std::size_t pages = std::clamp<std::size_t>(pages_.size() / 2, 1, Locator::block_rows / page_rows);
    const auto rows = static_cast<std::uint32_t>(pages * page_rows);
    std::vector<std::byte*> columns(offsets_.size());
    const std::uint32_t number = index_.add(columns.data(), {this, size_});
    auto* memory = static_cast<std::byte*>(operator new(pages * page_bytes_, std::align_val_t{page_alignment_}));
    for (const TypeInfo* type : types_) columns[type->index] = memory + pages * offsets_[type->index];

    auto* entities = reinterpret_cast<Entity*>(memory);
    auto* statuses = reinterpret_cast<std::uint8_t*>(entities + rows);
    for (std::uint32_t row = 0; row < rows; row += page_rows) {
        pages_.push_back({columns.data(), entities + row, statuses + row, number * Locator::block_rows + row, rows});
    }
    blocks_.push_back({memory, std::move(columns), number});
}

std::size_t Table::add_row(Entity entity) {
    if (size_ == pages_.size() * page_rows) add_block();
    const Page& page = page_of(size_);
    page.entities[size_ % page_rows] = entity;
    page.statuses[size_ % page_rows] = row_active;
    return size_++;
}

void Table::remove_row(std::size_t row) {
    const std::size_t last = --size_;
    if (status(row) != row_active) --absent_count_;
    entity(row) = entity(last);
    page_of(row).statuses[row % page_rows] = status(last);
    std::byte* const* holes = page_of(row).columns;
    std::byte* const* fillers = page_of(last).columns;
    const std::size_t hole_row = row_in_block(row);
    const std::size_t filler_row = row_in_block(last);
    for (const TypeInfo* type : types_) {
        void* hole = holes[type->index] + hole_row * type->size;
        destroy(*type, hole);
        if (row == last) continue;
        void* filler = fillers[type->index] + filler_row * type->size;
        move_construct(*type, hole, filler);
        destroy(*type, filler);
    }
}

} // namespace reprise::detail
