#include "world/pass.hpp"

#include "world/universe.hpp"

#include <algorithm>

namespace reprise::detail {

bool matches(const Table& table, Terms terms) {
    for (const Term& term : terms) {
        if ((term.need == Need::required || term.need == Need::handle) && !table.has(*term.type)) return false;
        if (term.need == Need::absent && table.has(*term.type)) return false;
    }
    return true;
}

void* argument_for(const Term& term, Scope& scope, const Table& table, std::size_t row) {
    switch (term.need) {
    case Need::world: return &scope.world;
    case Need::entity:
    case Need::handle: return &table.entity(row);
    case Need::required:
    case Need::optional: return table.cell(*term.type, row);
    default: return nullptr;
    }
}

Pass::Pass(Scope& scope, Terms terms) : scope_(scope), terms_(terms) {
    std::vector<Entities::Visit>& visits = scope.universe.entities.visits();
    first_ = current_ = visits.size();
    for (const Table& table : scope.tables) {
        if (table.size() > table.absent_count() && matches(table, terms)) visits.push_back({&table, table.size()});
    }
    end_ = visits.size();
    scope.universe.entities.begin_hold();
}

Pass::~Pass() {
    scope_.universe.entities.visits().resize(first_);
    scope_.universe.entities.end_hold();
}

const Batch* Pass::next() {
    if (current_ == end_) return nullptr;
    const auto [table, rows] = scope_.universe.entities.visits()[current_];
    batch_.rows = std::min(rows - row_, table->rows_beside(row_));
    batch_.entities = &table->entity(row_);
    batch_.absent = &table->status(row_);
    batch_.absent_count = &table->absent_count();
    for (std::size_t i = 0; i < terms_.size(); ++i) batch_.columns[i] = argument_for(terms_[i], scope_, *table, row_);
    row_ += batch_.rows;
    if (row_ == rows) {
        row_ = 0;
        ++current_;
    }
    return &batch_;
}

} // namespace reprise::detail
