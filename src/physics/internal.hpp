#pragma once

// What the engine's other modules may use of physics. Nothing here includes Box2D.

// For `level`, which builds a tile map's `TileCollider`, with edges that are within the solver's ranges.
#include "physics/checks.hpp"
#include "physics/outline.hpp"
#include "physics/tile_collider.hpp"

// For `render`, which draws touching bodies with no gap between them.
#include "physics/solid_contacts.hpp"

#include <reprise/core/detail/type_info.hpp>

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// For `sim`: gives every scene its `Physics`, and a solver that steps at `Stage::physics`.
void add_physics_rules(Rulebook& book);

} // namespace reprise::detail

namespace reprise::physics {

/// For `sim`, as `Universe::after_spawns`: records where each new or teleported collider is, before a system moves it.
void record_start_positions(World& world);
/// For `sim`: the type of the scene state that holds the solver.
const detail::TypeInfo& solver_type();
/// For `sim`: whether a load could not use the saved solver, so that the next tick must rebuild the bodies.
bool needs_rebuild(const World& world);

/// For `grid`: makes the entity's move a teleport, as the event `Teleported` does, but at once.
void mark_teleported(World& world, Entity entity);

} // namespace reprise::physics
