#pragma once

namespace reprise {

class Rulebook;

namespace detail {

/// Gives every scene its `Physics`, and a solver that steps at `Stage::physics`.
void add_physics_rules(Rulebook& book);

} // namespace detail
} // namespace reprise
