#include <reprise/world/detail/pass.hpp>

#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {
namespace {

bool matches(const Table& table, Terms terms) {
    return std::ranges::all_of(terms, [&](const Term& term) {
        return term.demands() ? table.has(*term.type) : term.need != Need::absent || !table.has(*term.type);
    });
}

/// The first row from `row` up to `end` whose flag has this value, or `end`.
std::size_t find_flag(const bool* flags, std::size_t row, std::size_t end, bool value) {
    const void* found = std::memchr(flags + row, value ? 1 : 0, end - row);
    return found ? static_cast<std::size_t>(static_cast<const bool*>(found) - flags) : end;
}

} // namespace

// NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): `columns` are set for each block
Pass::Pass(Scope& scope, Terms terms)
    : scope_(scope), terms_(terms), outer_(std::exchange(scope.universe.entities.innermost_pass, this)),
      first_visit_(scope.universe.entities.visits.size()), visit_(first_visit_) {
    Entities& entities = scope.universe.entities;
    std::span<Table* const> candidates = scope.tables();
    for (const Term& term : terms) {
        if (!term.demands()) continue;
        const std::span<Table* const> having = scope.tables_with(*term.type);
        if (having.size() < candidates.size()) candidates = having;
    }
    for (const Table* table : candidates) {
        if (table->size() > table->absent_count() && matches(*table, terms)) {
            entities.visits.push_back({table, table->size()});
        }
    }
    end_visit_ = entities.visits.size();
    entities.begin_hold();
}

Pass::~Pass() {
    Entities& entities = scope_.universe.entities;
    assert(entities.innermost_pass == this);
    entities.innermost_pass = outer_;
    entities.visits.resize(first_visit_);
    entities.end_hold();
}

std::size_t Pass::next(std::size_t row) {
    for (;; row = 0) {
        if (row < block_end_) {
            end = block_end_;
            if (table_->absent_count() == 0) return row;
            const bool* absent = scope_.universe.entities.locator().block_at(first_spot).absent;
            if (absent[row]) row = find_flag(absent, row, block_end_, false);
            // A visit that destroys its entity ends the run, so looking far ahead would be wasted each time.
            end = find_flag(absent, row, std::min(block_end_, row + Locator::page_rows), true);
            if (row < end) return row;
        }
        if (!enter_next_block()) return done;
    }
}

bool Pass::enter_next_block() {
    if (visit_ == end_visit_) return false;
    const Locator& locator = scope_.universe.entities.locator();
    const auto [table, rows] = scope_.universe.entities.visits[visit_];
    table_ = table;
    first_spot = table->spot_of(next_row_);
    block_end_ = std::min<std::size_t>(rows - next_row_, locator.block_at(first_spot).rows);
    next_row_ += block_end_;
    if (next_row_ == rows) {
        next_row_ = 0;
        ++visit_;
    }
    for (std::size_t i = 0; i < terms_.size(); ++i) {
        const Term& term = terms_[i];
        if (term.need == Need::world) {
            columns[i] = &scope_.world;
        } else if (term.need == Need::required || term.need == Need::optional) {
            std::byte* column = locator.column_at(first_spot, term.type->index);
            for (std::size_t page = 0; column && term.writes && page * Locator::page_rows < block_end_; ++page) {
                locator.mark(column, page);
            }
            columns[i] = column;
        } else {
            columns[i] = locator.column_at(first_spot, 0);
        }
    }
    return true;
}

void Pass::interrupt(const Table& table) {
    for (Pass* pass = this; pass; pass = pass->outer_) {
        if (pass->table_ == &table) pass->end = 0;
    }
}

} // namespace reprise::detail
