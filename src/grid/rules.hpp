#pragma once

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// Makes every scene's walkers walk.
void add_grid_rules(Rulebook& book);

} // namespace reprise::detail
