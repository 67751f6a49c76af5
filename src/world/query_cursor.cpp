#include <reprise/world/detail/query_cursor.hpp>

#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

bool matches(const Table& table, Terms terms, const RuleIndex& rules) {
    return std::ranges::all_of(terms, [&](const Term& term) {
        if (term.demands()) return table.has(*term.type) || rules.is_state(term);
        return term.kind != TermKind::absent || !table.has(*term.type);
    });
}

/// The first row from `row` up to `end` whose flag has this value, or `end`.
std::size_t find_flag(const bool* flags, std::size_t row, std::size_t end, bool value) {
    const void* found = std::memchr(flags + row, value ? 1 : 0, end - row);
    return found ? static_cast<std::size_t>(static_cast<const bool*>(found) - flags) : end;
}

} // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `columns` are set for each block
QueryCursor::QueryCursor(WorldData& world_data, Terms terms)
    : data_(world_data), terms_(terms), outer_(std::exchange(world_data.universe.entities.innermost_cursor, this)),
      first_range_(world_data.universe.entities.ranges.size()), range_(first_range_) {
    Entities& entities = world_data.universe.entities;
    std::span<Table* const> candidates = world_data.tables();
    const RuleIndex& rules = world_data.universe.rules;
    for (const Term& term : terms) {
        if (rules.is_state(term)) [[unlikely]] {
            state_ = rules.state_among(terms);
            selects_ = selects_entities(terms, state_);
        } else if (term.demands()) {
            const std::span<Table* const> having = world_data.tables_with(*term.type);
            if (having.size() < candidates.size()) candidates = having;
        }
    }
    if (!selects_) candidates = {};
    for (const Table* table : candidates) {
        if (table->size() > table->absent_count() && matches(*table, terms, rules)) {
            entities.ranges.push_back({table, table->size()});
        }
    }
    end_range_ = entities.ranges.size();
    entities.lock_rows();
}

QueryCursor::~QueryCursor() {
    Entities& entities = data_.universe.entities;
    assert(entities.innermost_cursor == this);
    entities.innermost_cursor = outer_;
    entities.ranges.resize(first_range_);
    entities.unlock_rows();
}

std::size_t QueryCursor::next(std::size_t row) { return state_ == 0 ? next_run(row) : next_with_state(row); }

std::size_t QueryCursor::next_with_state(std::size_t row) {
    if (!selects_) {
        if (row > 0) return done;
        for (std::size_t i = 0; i < terms_.size(); ++i) columns[i] = shared_column(terms_[i]);
    } else if (row += row_; row < run_end_ && end != 0) {
        move_columns_to(row);
    } else {
        move_columns_to(0);
        row = next_run(row);
        if (row == done) return done;
        run_end_ = end;
        move_columns_to(row);
    }
    end = 1;
    return 0;
}

void QueryCursor::move_columns_to(std::size_t row) {
    const std::ptrdiff_t rows = static_cast<std::ptrdiff_t>(row) - static_cast<std::ptrdiff_t>(row_);
    if (rows == 0) return;
    row_ = row;
    first_location += static_cast<std::uint32_t>(rows);
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        const Term& term = terms_[i];
        if (term.kind == TermKind::world || (state_ >> i & 1) != 0 || !columns[i]) continue;
        const std::size_t size = term.is_component ? term.type->size : sizeof(Entity);
        columns[i] = static_cast<std::byte*>(columns[i]) + rows * static_cast<std::ptrdiff_t>(size);
    }
}

/// What is the same for every entity: the world, or state, which is then marked dirty. Null for any other term.
void* QueryCursor::shared_column(const Term& term) const {
    if (term.kind == TermKind::world) return &data_.world;
    if (!term.is_component) return nullptr;
    void* state = data_.find_state(*term.type);
    if (!state && term.kind == TermKind::required) data_.fail_for_state(*term.type);
    if (state && term.writes) data_.universe.entities.locator().mark_dirty(static_cast<std::byte*>(state));
    return state;
}

std::size_t QueryCursor::next_run(std::size_t row) {
    for (;; row = 0) {
        if (row < block_end_) {
            end = block_end_;
            if (table_->absent_count() == 0) return row;
            const bool* absent = data_.universe.entities.locator().block_at(first_location).absent;
            if (absent[row]) row = find_flag(absent, row, block_end_, false);
            // A visit that destroys its entity ends the run, so looking far ahead would be wasted each time.
            end = find_flag(absent, row, std::min(block_end_, row + Locator::page_rows), true);
            if (row < end) return row;
        }
        if (!enter_next_block()) return done;
    }
}

bool QueryCursor::enter_next_block() {
    if (range_ == end_range_) return false;
    const Locator& locator = data_.universe.entities.locator();
    const auto [table, rows] = data_.universe.entities.ranges[range_];
    table_ = table;
    first_location = table->location_of(next_row_);
    block_end_ = std::min<std::size_t>(rows - next_row_, locator.block_at(first_location).rows);
    next_row_ += block_end_;
    if (next_row_ == rows) {
        next_row_ = 0;
        ++range_;
    }
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        const Term& term = terms_[i];
        if (term.kind == TermKind::world) {
            columns[i] = &data_.world;
        } else if ((state_ >> i & 1) != 0) {
            columns[i] = shared_column(term);
        } else if (term.kind == TermKind::required || term.kind == TermKind::optional) {
            std::byte* column = locator.column_at(first_location, term.type->index);
            for (std::size_t page = 0; column && term.writes && page * Locator::page_rows < block_end_; ++page) {
                locator.mark_dirty(column, page);
            }
            columns[i] = column;
        } else {
            columns[i] = locator.column_at(first_location, 0);
        }
    }
    return true;
}

void QueryCursor::interrupt(const Table& table) {
    for (QueryCursor* cursor = this; cursor; cursor = cursor->outer_) {
        if (cursor->table_ == &table) cursor->end = 0;
    }
}

} // namespace reprise::detail
