#pragma once

#include "save/save_file.hpp"

namespace reprise::detail {

/// State that means nothing to a reader, and so is shown by its hash alone.
inline constexpr std::string_view solver_type_name = "reprise::physics::Solver";

/// Calls `report` with a line for each value in which two saves differ, matched by name:
/// `Play, entity 3, Hero.health: 10 -> 7`. Malformed bytes throw an `Error`.
void each_difference(const SaveFile& a, const SaveFile& b, FunctionRef<void(const std::string& line)> report);

} // namespace reprise::detail
