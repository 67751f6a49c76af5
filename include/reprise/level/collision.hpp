#pragma once

#include <reprise/core/describe.hpp>
#include <reprise/level/tile_map.hpp>
#include <reprise/physics/collider.hpp>

#include <memory>

namespace reprise {

namespace detail {
struct TraceSource;
}

/// Makes the entity's `TileMap` stop bodies at its `solid_outlines`, in place of any `Colliders`. Contacts and queries
/// see two colliders: 0 is all that is solid and 1 all that is one-way, or 1 and 2 if the entity also has a `Collider`.
/// Setting a tile costs the same on any size of map.
struct MapCollider {
    /// As in `Collider`.
    Layers layers = collision_layer(0);
    Layers mask = all_layers;
    float friction = 0.3f;
    float bounce = 0;

    // Internal state
    /// The latest trace of the map.
    detail::LastingCache<std::shared_ptr<const detail::TraceSource>> made_from{};
};

/// The edge of something solid, in the level's own pixels. The solid side is on the right as the screen shows it.
struct SolidOutline {
    Chain chain{};
    bool one_way = false;
};

/// The outlines around all that is solid in a map, merged so that a flat floor is one straight side.
///
/// Solid are: the collision shapes of tiles and tile objects; the whole cell of a solid tile that has no shapes; solid
/// IntGrid values; and objects with the class or property `solid`. With the property `one_way`, any of these gives
/// only its top. A tile, shape or layer whose `solid` is false gives nothing.
std::vector<SolidOutline> solid_outlines(const MapView& map);

} // namespace reprise
