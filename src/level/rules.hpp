#pragma once

#include <reprise/level/collision.hpp>

namespace reprise {
class Rulebook;
}

namespace reprise::detail {

/// Makes the entity's `Colliders` anew if its map has changed.
void update_map_collider(World& world, Entity entity, const TileMap& map, MapCollider& surface);

/// Draws each scene's tile maps, and keeps their colliders.
void add_level_rules(Rulebook& book);

} // namespace reprise::detail
