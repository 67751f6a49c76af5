#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>

namespace reprise {

class World;

/// A scene's physics settings: `scene.state(rp::Physics{.gravity = {0, 900}})`, or `world.get<rp::Physics>()` later.
struct Physics {
    static constexpr bool is_configuration = true;

    Vec2 gravity{}; ///< in pixels per second squared
    /// The solver works best with moving objects from 0.1 to 10 metres in size.
    float pixels_per_meter = 32;
    /// Solver steps per 1/60 s, up to 16. More make ropes and tall stacks stiffer.
    int substeps = 1;
    /// Continuous collision detection against walls. Without it a deep pile is much cheaper, but fast or squeezed
    /// bodies can tunnel through thin walls.
    bool continuous = true;

    friend bool operator==(const Physics&, const Physics&) = default;
};

/// What moves a `Body`.
enum class BodyType : std::uint8_t {
    dynamic,   ///< Is moved by gravity, forces and collisions.
    kinematic, ///< Is moved by its velocity or its `Transform`. It pushes and carries dynamic bodies.
    fixed,     ///< Is moved only by its `Transform`, like a `Collider` with no `Body`: a wall, a door.
};

/// A rigid body: physics moves the entity's `Transform`. Any field, and the `Transform`, can be changed at any time.
struct Body {
    BodyType type = BodyType::dynamic;
    Vec2 velocity{};            ///< in pixels per second
    float angular_velocity = 0; ///< in radians per second, clockwise
    float mass = 1;             ///< distributed evenly over its solid colliders
    float damping = 0;          ///< drag: roughly the fraction of its speed that it loses per second
    float angular_damping = 0;
    float gravity_scale = 1;
    bool fixed_rotation = false; ///< Collisions cannot rotate it.
    bool bullet = false;         ///< It does not tunnel through dynamic bodies. No body tunnels through walls.
    bool drop = false;           ///< It falls through one-way colliders.
    bool can_sleep = true;
    bool asleep = false; ///< Read-only: whether it is at rest, and so costs the solver nothing.

    // These act on the next step, which clears them.
    Vec2 force{};
    float torque = 0;
    float angular_impulse = 0;
    bool teleported = false; ///< Its next move by `Transform` is a teleport, with no contacts on the way.

    /// Applies a force to a dynamic body for one tick, at `offset` from its centre of mass.
    constexpr void apply_force(Vec2 applied, Vec2 offset = {}) {
        force += applied;
        torque += cross(offset, applied);
    }
    /// Applies an impulse to a dynamic body, at `offset` from its centre of mass. Its velocity changes at once.
    constexpr void apply_impulse(Vec2 impulse, Vec2 offset = {}) {
        if (type != BodyType::dynamic) return;
        velocity += impulse / mass;
        angular_impulse += cross(offset, impulse);
    }

    friend bool operator==(const Body&, const Body&) = default;
};

/// Moves an entity to `position` and stops it, with no contacts on the way and no interpolation.
void teleport(World& world, Entity entity, Vec2 position);

} // namespace reprise
