#pragma once

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// For `sim`, and all that other modules need of `grid`: adds the systems and listeners that move walkers.
void add_grid_rules(Rulebook& book);

} // namespace reprise::detail
