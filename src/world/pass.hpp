#pragma once

#include "world/table.hpp"

#include <reprise/world/detail/pass.hpp>

namespace reprise::detail {

/// Whether a table's entities have what `terms` select.
bool matches(const Table& table, Terms terms);

/// What `Parameter::get` takes for that row; null for a term that the row does not supply.
void* argument_for(const Term& term, Scope& scope, const Table& table, std::size_t row);

} // namespace reprise::detail
