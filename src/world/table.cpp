#include "world/table.hpp"

#include "core/catalogue.hpp"
#include "core/fail.hpp"
#include "world/scope.hpp"

#include <algorithm>
#include <new>

namespace reprise::detail {

BlockIndex::BlockIndex(Locator& locator) : locator_(locator), blocks_(1) { grow(); }

std::uint32_t BlockIndex::add(const Locator::Block& block) {
    if (free_.empty()) {
        if (blocks_.size() == UINT32_MAX / Locator::block_rows) fail("there are too many sets of components");
        if (blocks_.size() == locator_.block_capacity) grow();
        free_.push_back(static_cast<std::uint32_t>(blocks_.size()));
        blocks_.emplace_back();
    }
    const std::uint32_t number = free_.back();
    free_.pop_back();
    blocks_[number] = block;
    return number * Locator::block_rows;
}

void BlockIndex::set_column(std::uint32_t spot, std::uint32_t type_index, std::byte* start) {
    columns_[type_index * locator_.block_capacity + spot / Locator::block_rows] = start;
}

void BlockIndex::grow() {
    // Not a power of two, or one block's columns would compete for the same lines of the cache.
    const std::size_t old = locator_.block_capacity, capacity = 2 * old + 8, types = all_types().size() + 1;
    std::vector<std::byte*> columns(types * capacity);
    for (std::size_t type = 0; type < types; ++type) {
        std::copy_n(columns_.data() + type * old, old, columns.data() + type * capacity);
    }
    columns_ = std::move(columns);
    blocks_.reserve(capacity);
    free_.reserve(capacity); // so that a table's destructor allocates nothing
    locator_.blocks = blocks_.data();
    locator_.columns = columns_.data();
    locator_.block_capacity = capacity;
}

Table::Table(Scope& scope, BlockIndex& index, std::span<const TypeInfo* const> types)
    : locator_(index.locator()), types_(types.begin(), types.end()), has_(all_types().size() + 1), index_(index),
      scope_(scope) {
    for (const TypeInfo* type : types_) {
        assert(!has_[type->index]);
        has_[type->index] = true;
        alignment_ = std::max(alignment_, type->align);
        untracked_ = untracked_ || type->untracked;
    }
}

Table::~Table() {
    resize(0);
    for (const Block& block : blocks_) {
        for (const TypeInfo* type : types_) index_.set_column(block.first_spot, type->index, nullptr);
        index_.remove(block.first_spot);
        operator delete(block.memory, std::align_val_t{alignment_});
    }
}

void Table::sort_types(std::vector<const TypeInfo*>& types) {
    std::ranges::sort(types, {}, [](const TypeInfo* type) { return std::pair{type->name, type->index}; });
    types.erase(std::unique(types.begin(), types.end()), types.end());
}

Table& Table::add_edge(const TypeInfo& type) {
    std::vector<const TypeInfo*> types = types_;
    if (std::erase(types, &type) == 0) types.push_back(&type);
    sort_types(types);
    return *edges_.emplace_back(Edge{&type, &scope_.table_for(types)}).table;
}

void Table::set_absent(std::size_t row, bool absent) {
    assert(row < size_);
    const std::uint32_t spot = spot_of(row);
    if (absent_at(spot) == absent) return;
    absent_at(spot) = absent;
    absent ? ++absent_count_ : --absent_count_;
    marks_at(spot, 0).touch();
}

void Table::each_marked_page(bool written, FunctionRef<void(std::size_t page)> visit) const {
    // The marks of eight pages are read as one word.
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t wanted = ones * (std::uint64_t(Mark::dirty) | (written ? std::uint64_t(Mark::captured) : 0));
    for (std::size_t first = 0; first < page_count();) {
        const std::uint32_t spot = page_spots_[first];
        const std::size_t in_block = spot % Locator::block_rows / page_rows;
        const std::size_t count =
            std::min({std::size_t{8}, locator_.block_at(spot).rows / page_rows - in_block, page_count() - first});
        std::uint64_t marks = 0;
        const auto add = [&](std::uint32_t type_index) {
            for (const std::ptrdiff_t row : {Locator::tick_marks, Locator::lent_marks}) {
                std::uint64_t word = 0;
                std::memcpy(&word, locator_.column_at(spot, type_index) + row + in_block, sizeof word);
                marks |= word & wanted;
            }
        };
        add(0);
        for (const TypeInfo* type : types_) add(type->index);
        for (std::size_t page = first; page < first + count && marks != 0; ++page, marks >>= 8) {
            if (marks % 256 != 0) visit(page);
        }
        first += count;
    }
}

/// Blocks grow with the table, so that a pass over a large one reads memory as it would plain arrays.
void Table::add_block() {
    const std::size_t pages = std::clamp<std::size_t>(page_spots_.size() / 2, 1, Locator::block_rows / page_rows);
    const auto rows = static_cast<std::uint32_t>(pages * page_rows);
    const std::size_t header = std::max(marks_size, alignment_);
    const auto room_for = [&](std::size_t cell_size) {
        return header + events::round_up(rows * cell_size, alignment_);
    };
    std::size_t size = room_for(sizeof(Entity)) + rows;
    for (const TypeInfo* type : types_) size += room_for(type->size);

    auto* memory = static_cast<std::byte*>(operator new(size, std::align_val_t{alignment_}));
    auto* absent = reinterpret_cast<bool*>(memory + size - rows);
    const std::uint32_t spot = index_.add({&scope_.world, absent, this, static_cast<std::uint32_t>(size_), rows});
    blocks_.push_back({memory, spot});
    const auto add_column = [&](std::uint32_t type_index, std::size_t cell_size) {
        std::memset(memory, 0, header);
        index_.set_column(spot, type_index, memory + header);
        memory += room_for(cell_size);
    };
    add_column(0, sizeof(Entity));
    for (const TypeInfo* type : types_) add_column(type->index, type->size);
    for (std::uint32_t row = 0; row < rows; row += page_rows) page_spots_.push_back(spot + row);
}

Entity Table::remove_row(std::uint32_t spot, std::uint32_t new_spot) {
    assert(size_ > 0 && locator_.block_at(spot).table == this && locator_.block_at(new_spot).table != this);
    const std::uint32_t last = spot_of(--size_);
    if (absent_count_ != 0) {
        absent_count_ -= absent_at(spot) ? 1 : 0;
        absent_at(spot) = absent_at(last);
    }
    const Entity moved = entity_at(spot) = entity_at(last);
    marks_at(spot, 0).touch();
    marks_at(last, 0).touch();

    // Copies of bytes could change the locator, for all that the compiler knows.
    std::byte* const* const columns = locator_.columns;
    const std::size_t capacity = locator_.block_capacity;
    constexpr std::uint32_t rows = Locator::block_rows;
    for (const TypeInfo* type : types_) {
        std::byte* const* const starts = columns + type->index * capacity;
        const std::size_t size = type->size;
        std::byte* const hole = starts[spot / rows] + spot % rows * size;
        std::byte* const filler = starts[last / rows] + last % rows * size;
        std::byte* const kept = starts[new_spot / rows];
        if (!type->move_construct) {
            if (kept) copy_bytes(kept + new_spot % rows * size, hole, size);
            if (spot != last) copy_bytes(hole, filler, size);
            continue;
        }
        if (kept) type->move_construct(kept + new_spot % rows * size, hole);
        type->destroy(hole);
        if (spot == last) continue;
        type->move_construct(hole, filler);
        type->destroy(filler);
    }
    return moved;
}

void Table::resize(std::size_t rows) {
    for (const TypeInfo* type : types_) {
        for (std::size_t row = rows; type->destroy && row < size_; ++row) type->destroy(cell(*type, row));
    }
    for (std::size_t row = rows; absent_count_ != 0 && row < size_; ++row) absent_count_ -= absent(row) ? 1 : 0;
    size_ = std::min(size_, rows);
    while (size_ < rows) {
        const std::uint32_t spot = add_row({});
        for (const TypeInfo* type : types_) type->construct(locator_.cell<false>(spot, type->index, type->size));
    }
}

} // namespace reprise::detail
