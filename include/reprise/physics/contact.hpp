#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

/// A collision event: two colliders have begun to touch. After the step it is sent to each of the two entities, from
/// the other, so that a listener can select both by component. It may destroy either, and the other listeners still
/// receive this contact.
///
///     scene.on([](rp::World& world, const rp::ContactBegan& hit, Sword& sword, rp::Other<Zombie> zombie) { ... });
struct ContactBegan {
    Entity self{};
    Entity other{};
    Vec2 point{};        ///< in world coordinates
    Vec2 normal{};       ///< a unit vector from `self` towards `other`
    float impulse = 0;   ///< mass times the change of velocity; 0 for a sensor
    bool sensor = false; ///< whether either collider is a sensor
    int collider = 0;    ///< the index among the colliders of `self`
    int other_collider = 0;
};

/// Follows each `ContactBegan` once: when the two part, or when the other is destroyed, made inactive or loses its
/// collider. `Other<T>` still selects an entity that was destroyed on this tick.
struct ContactEnded {
    static constexpr bool outlives_sender = true;

    Entity self{};
    Entity other{};
    bool sensor = false;
    int collider = 0;
    int other_collider = 0;
};

} // namespace reprise
