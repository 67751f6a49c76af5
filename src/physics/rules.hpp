#pragma once

#include <reprise/world/entity.hpp>

namespace reprise {

class Rulebook;
class World;

namespace physics {

/// For `Universe::after_spawns`: notes where each new or teleported collider is, before later systems move it.
void record_start_positions(World& world);
/// Makes the entity's moves so far a jump, as `Teleported` does, but at once.
void mark_teleported(World& world, Entity entity);

} // namespace physics

namespace detail {

/// Gives every scene its `Physics`, and a solver that steps at `Stage::physics`.
void add_physics_rules(Rulebook& book);

} // namespace detail
} // namespace reprise
