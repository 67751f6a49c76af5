#pragma once

#include <reprise/level/collision.hpp>

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// Brings the entity's `Terrain` in line with its map.
void update_map_collider(World& world, Entity entity, const TileMap& map, const MapCollider& collider);

/// Draws each scene's tile maps, and keeps their colliders.
void add_level_rules(Rulebook& book);

} // namespace reprise::detail
