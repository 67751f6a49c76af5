#pragma once

#include <reprise/core/function_ref.hpp>
#include <reprise/physics/collider.hpp>
#include <reprise/world/entity.hpp>

#include <optional>

// Raycasts and overlap queries. They see the colliders as of the last step or `sync_physics`, without entities that
// have since been destroyed or deactivated. They do not allocate, and a visitor can change the world or run more
// queries.
namespace reprise {

class World;

/// Which colliders a query sees.
struct QueryFilter {
    Layers mask = all_layers;
    bool sensors = false; ///< Whether it sees sensors too.
    Entity ignore{};      ///< Usually the entity that makes the query.
};

/// The result of a raycast.
struct RayHit {
    Entity entity{};
    int collider = 0;
    Vec2 point{};
    Vec2 normal{};      ///< the collider's surface normal
    float distance = 0; ///< from the ray's start
};

/// A current contact of an entity.
struct Touch {
    Entity other{};
    Vec2 point{};
    Vec2 normal{}; ///< from the entity towards `other`
    bool sensor = false;
    int collider = 0;
    int other_collider = 0;
};

/// A raycast: the first collider between `from` and `to`. It ignores a collider that the ray starts inside.
std::optional<RayHit> cast_ray(const World& world, Vec2 from, Vec2 to, const QueryFilter& filter = {});
/// Visits each entity along the ray once, nearest first.
void each_ray_hit(const World& world, Vec2 from, Vec2 to, FunctionRef<void(const RayHit&)> visit,
                  const QueryFilter& filter = {});

/// Visits each entity with a collider that overlaps `area`, once.
void each_in_rect(const World& world, Rect area, FunctionRef<void(Entity)> visit, const QueryFilter& filter = {});
/// The same for a circle; one of radius 0 is a point.
void each_in_circle(const World& world, Vec2 center, float radius, FunctionRef<void(Entity)> visit,
                    const QueryFilter& filter = {});

/// Visits what `entity` is touching, sensors included: once for each pair of colliders.
void each_touching(const World& world, Entity entity, FunctionRef<void(const Touch&)> visit);
/// Whether any colliders of the two touch, sensors included.
bool touching(const World& world, Entity entity, Entity other);

/// Lets queries see what has been spawned, moved or changed since the last step. It looks at every body.
void sync_physics(World& world);

} // namespace reprise
