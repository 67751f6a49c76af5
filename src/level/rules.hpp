#pragma once

#include <reprise/level/collision.hpp>

namespace reprise {
class Rulebook;
class Rules;
struct RuleOptions;
} // namespace reprise

namespace reprise::detail {

/// Brings the entity's `TileCollider` in line with its map.
void update_map_collider(World& world, Entity entity, const TileMap& map, const MapCollider& collider);
/// Takes it away again once the entity has lost its map or its `MapCollider`.
void add_map_collider_removal(Rules& rules, const RuleOptions& options);

/// Draws each scene's tile maps, and keeps their colliders.
void add_level_rules(Rulebook& book);

} // namespace reprise::detail
