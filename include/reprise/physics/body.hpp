#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>

namespace reprise {

class World;

/// A scene's laws of motion: `scene.state(rp::Physics{.gravity = {0, 900}})`, or `world.get<rp::Physics>()` later.
struct Physics {
    static constexpr bool is_configuration = true;

    Vec2 gravity{}; ///< pixels a second, each second
    /// The solver is at its best with moving things from 0.1 to 10 metres across.
    float pixels_per_meter = 32;
    /// Steps of the solver to each sixtieth of a second, up to 16. More make ropes and tall stacks stiffer.
    int substeps = 1;
    /// Stops each body where it first meets a wall. Without it a deep pile is much cheaper, but what is fast can pass
    /// through what is thin.
    bool continuous = true;

    friend bool operator==(const Physics&, const Physics&) = default;
};

/// What moves a `Body`.
enum class BodyType : std::uint8_t {
    dynamic,   ///< Falls, pushes and is pushed.
    kinematic, ///< Goes where its velocity or its `Transform` says, and pushes and carries what is dynamic.
    fixed,     ///< Moves by its `Transform` alone: a wall, a door. So does a `Collider` that has no `Body`.
};

/// Lets the solver move an entity's `Transform`. Change any field, or the `Transform`, at any time: the next step
/// starts from there.
struct Body {
    BodyType type = BodyType::dynamic;
    Vec2 velocity{};            ///< pixels a second
    float angular_velocity = 0; ///< radians a second, clockwise
    float mass = 1;             ///< spread evenly over its solid colliders
    float damping = 0;          ///< drag: about the share of its velocity that it would lose in a second
    float angular_damping = 0;
    float gravity_scale = 1;
    bool fixed_rotation = false; ///< Nothing that it hits can turn it.
    bool bullet = false;         ///< However fast, it passes through no dynamic body. No body passes through walls.
    bool drop = false;           ///< It falls through one-way colliders.
    bool can_sleep = true;
    bool asleep = false; ///< Whether it has come to rest, and costs the solver nothing. For reading only.

    // These act on the next step, which clears them.
    Vec2 force{};
    float torque = 0;
    float angular_impulse = 0;
    bool teleported = false; ///< It jumps to its `Transform`, where it might otherwise glide.

    /// Pushes a dynamic body for one tick, at `offset` from its centre of mass: it gains `push / mass * dt`.
    constexpr void apply_force(Vec2 push, Vec2 offset = {}) {
        force += push;
        torque += cross(offset, push);
    }
    /// Strikes a dynamic body, at `offset` from its centre of mass: it gains `blow / mass` at once.
    constexpr void apply_impulse(Vec2 blow, Vec2 offset = {}) {
        if (type != BodyType::dynamic) return;
        velocity += blow / mass;
        angular_impulse += cross(offset, blow);
    }

    friend bool operator==(const Body&, const Body&) = default;
};

/// Puts an entity at `position`, at rest, without meeting anything on the way.
void teleport(World& world, Entity entity, Vec2 position);

} // namespace reprise
