#include "world/table.hpp"

#include "world/world_data.hpp"

#include <algorithm>
#include <new>

namespace reprise::detail {
namespace {

constexpr std::uint32_t block_rows = Locator::block_rows;

/// Locations: the first hole's row goes to `target` and is replaced by `last`; the next by the rows beside those.
struct RowMoves {
    std::span<const std::uint32_t> holes;
    std::uint32_t last, target;
};

/// `relocate(to, from)` moves a cell, and ends the life of the old one.
REPRISE_INLINE void move_cells(std::byte* const* columns, std::size_t size, const RowMoves& moves, const auto& relocate,
                               void (*destroy)(void*) = nullptr) {
    std::byte* filler = columns[moves.last / block_rows] + moves.last % block_rows * size;
    std::byte* target = columns[moves.target / block_rows];
    if (target) target += moves.target % block_rows * size;
    for (const std::uint32_t location : moves.holes) {
        std::byte* const hole = columns[location / block_rows] + location % block_rows * size;
        if (target) {
            relocate(std::exchange(target, target + size), hole);
        } else if (destroy) {
            destroy(hole);
        }
        if (hole != filler) relocate(hole, filler);
        filler -= size;
    }
}

template <std::size_t Size>
constexpr auto copy_cell = [](void* to, const void* from) { std::memcpy(to, from, Size); };

void move_cells(const TypeInfo& type, const RowMoves& moves, const Locator& locator) {
    std::byte* const* const columns = locator.columns[type.index];
    const std::size_t size = type.size;
    if (type.move_construct) {
        const auto relocate = [&](void* to, void* from) {
            type.move_construct(to, from);
            type.destroy(from);
        };
        return move_cells(columns, size, moves, relocate, type.destroy);
    }
    if (size == 4) return move_cells(columns, 4, moves, copy_cell<4>);
    if (size == 8) return move_cells(columns, 8, moves, copy_cell<8>);
    move_cells(columns, size, moves, [size](void* to, const void* from) { copy_bytes(to, from, size); });
}

} // namespace

BlockIndex::BlockIndex(Locator& locator)
    : locator_(locator), blocks_(1), columns_(all_types().size() + 1), lists_(columns_.size()) {
    locator.columns = lists_.data();
    grow();
}

std::uint32_t BlockIndex::add(const Locator::Block& block) {
    if (free_.empty()) {
        if (blocks_.size() == UINT32_MAX / Locator::block_rows) fail("there are too many sets of components");
        if (blocks_.size() == no_columns_.size()) grow();
        free_.push_back(static_cast<std::uint32_t>(blocks_.size()));
        blocks_.emplace_back();
    }
    const std::uint32_t number = free_.back();
    free_.pop_back();
    blocks_[number] = block;
    return number * Locator::block_rows;
}

void BlockIndex::set_column(std::uint32_t location, std::uint32_t type_index, std::byte* start) {
    std::vector<std::byte*>& columns = columns_[type_index];
    columns.resize(no_columns_.size());
    columns[location / block_rows] = start;
    lists_[type_index] = columns.data();
}

void BlockIndex::grow() {
    const std::size_t capacity = 2 * blocks_.size() + 16;
    no_columns_.resize(capacity);
    for (std::size_t type = 0; type < lists_.size(); ++type) {
        if (!columns_[type].empty()) columns_[type].resize(capacity);
        lists_[type] = (columns_[type].empty() ? no_columns_ : columns_[type]).data();
    }
    blocks_.reserve(capacity);
    free_.reserve(capacity); // so that a table's destructor allocates nothing
    locator_.blocks = blocks_.data();
}

Table::Table(WorldData& world_data, BlockIndex& index, std::span<const TypeInfo* const> types)
    : locator_(index.locator()), types_(types.begin(), types.end()), has_(all_types().size() + 1), index_(index),
      data_(world_data) {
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
        for (const TypeInfo* type : types_) index_.set_column(block.first_location, type->index, nullptr);
        index_.remove(block.first_location);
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
    return *edges_.emplace_back(Edge{&type, &data_.table_for(types)}).table;
}

void Table::set_absent(std::size_t row, bool absent) {
    assert(row < size_);
    const std::uint32_t location = location_of(row);
    if (absent_at(location) == absent) return;
    absent_at(location) = absent;
    absent ? ++absent_count_ : --absent_count_;
    flags_at(location, 0).touch();
}

void Table::each_dirty_page(bool written, FunctionRef<void(std::size_t page)> visit) const {
    // The dirty flags of eight pages are read as one word.
    constexpr std::uint64_t ones = 0x0101010101010101;
    const std::uint64_t wanted =
        ones * (std::uint64_t(DirtyFlag::dirty) | (written ? std::uint64_t(DirtyFlag::captured) : 0));
    for (std::size_t first = 0; first < page_count();) {
        const std::uint32_t location = page_locations_[first];
        const std::size_t in_block = location % Locator::block_rows / page_rows;
        const std::size_t count =
            std::min({std::size_t{8}, locator_.block_at(location).rows / page_rows - in_block, page_count() - first});
        std::uint64_t flags = 0;
        const auto add = [&](std::uint32_t type_index) {
            for (const std::ptrdiff_t row : {Locator::tick_flags, Locator::external_flags}) {
                std::uint64_t word = 0;
                std::memcpy(&word, locator_.column_at(location, type_index) + row + in_block, sizeof word);
                flags |= word & wanted;
            }
        };
        add(0);
        for (const TypeInfo* type : types_) add(type->index);
        for (std::size_t page = first; page < first + count && flags != 0; ++page, flags >>= 8) {
            if (flags % 256 != 0) visit(page);
        }
        first += count;
    }
}

/// Blocks grow with the table, so that a query over a large one reads memory as it would plain arrays.
void Table::add_block() {
    const std::size_t pages = std::clamp<std::size_t>(page_locations_.size() / 2, 1, Locator::block_rows / page_rows);
    const auto rows = static_cast<std::uint32_t>(pages * page_rows);
    const std::size_t header = std::max(flags_size, alignment_);
    const auto room_for = [&](std::size_t cell_size) {
        return header + events::round_up(rows * cell_size, alignment_);
    };
    std::size_t size = room_for(sizeof(Entity)) + rows;
    for (const TypeInfo* type : types_) size += room_for(type->size);

    auto* memory = static_cast<std::byte*>(operator new(size, std::align_val_t{alignment_}));
    auto* absent = reinterpret_cast<bool*>(memory + size - rows);
    const std::uint32_t location = index_.add({&data_.world, absent, this, static_cast<std::uint32_t>(size_), rows});
    blocks_.push_back({memory, location});
    const auto add_column = [&](std::uint32_t type_index, std::size_t cell_size) {
        std::memset(memory, 0, header);
        index_.set_column(location, type_index, memory + header);
        memory += room_for(cell_size);
    };
    add_column(0, sizeof(Entity));
    for (const TypeInfo* type : types_) add_column(type->index, type->size);
    for (std::uint32_t row = 0; row < rows; row += page_rows) page_locations_.push_back(location + row);
}

std::size_t Table::move_rows(std::span<const Entity> entities, Table* to, std::span<Locator::Slot> slots) {
    assert(size_ > 0 && to != this);
    // The rows that fill the holes are of one page, and so are the new ones.
    const std::uint32_t last = location_of(size_ - 1), target = to ? to->next_location() : Locator::nowhere;
    const std::size_t most = std::min({entities.size(), last % page_rows + 1, page_rows - target % page_rows});
    const Locator::Block* const blocks = locator_.blocks;
    std::byte* const* const entity_columns = locator_.columns[0];
    const Entity* filler = &entity_at(last);
    std::uint32_t holes[page_rows];
    std::uint32_t count = 0;
    for (; count < most; ++count) {
        const Entity entity = entities[count];
        if (entity.index >= slots.size()) break;
        const auto [generation, hole] = slots[entity.index];
        if (generation != entity.generation || blocks[hole / block_rows].table != this) break;
        holes[count] = hole;
        const Entity moved = *filler--;
        std::byte* const column = entity_columns[hole / block_rows];
        reinterpret_cast<Entity*>(column)[hole % block_rows] = moved;
        DirtyFlags{column, hole % block_rows / page_rows}.touch();
        slots[moved.index].location = hole;
        slots[entity.index].location = to ? target + count : Locator::nowhere;
    }
    assert(count > 0);
    size_ -= count;
    flags_at(last, 0).touch();
    if (to) {
        to->size_ += count;
        std::copy_n(entities.data(), count, &entity_at(target));
        std::fill_n(&absent_at(target), count, false);
        flags_at(target, 0).touch();
    }

    for (std::uint32_t i = 0; i < count && absent_count_ != 0; ++i) {
        if (!std::exchange(absent_at(holes[i]), absent_at(last - i))) continue;
        --absent_count_;
        if (to) to->set_absent(to->size_ - count + i, true);
    }
    for (const TypeInfo* type : types_) move_cells(*type, {{holes, count}, last, target}, locator_);
    return count;
}

void Table::resize(std::size_t rows) {
    for (const TypeInfo* type : types_) {
        for (std::size_t row = rows; type->destroy && row < size_; ++row) type->destroy(cell(*type, row));
    }
    for (std::size_t row = rows; absent_count_ != 0 && row < size_; ++row) absent_count_ -= absent(row) ? 1 : 0;
    size_ = std::min(size_, rows);
    while (size_ < rows) {
        const std::uint32_t location = add_row({});
        for (const TypeInfo* type : types_) type->construct(locator_.cell<false>(location, type->index, type->size));
    }
}

} // namespace reprise::detail
