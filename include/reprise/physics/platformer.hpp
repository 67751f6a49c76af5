#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

namespace reprise {

/// A character controller: makes a dynamic `Body` with a `Collider` run and jump. Gravity must point down. It keeps the
/// body upright and its colliders frictionless. A game can still set `Body::velocity`, for a spring or knockback.
struct Platformer {
    // Input, from a player or an AI. These keep their values until the game changes them.
    float move = 0;    ///< from -1, left, to 1, right
    bool jump = false; ///< Whether the button is held. It jumps when this turns true, and higher while it stays so.
    bool drop = false; ///< Falls through one-way colliders.

    // Tuning, in pixels and seconds.
    float speed = 90; ///< along the ground
    float acceleration = 900;
    float air_acceleration = 600;
    float jump_height = 40;
    float jump_cut = 0.4f; ///< the fraction of its upward speed that it keeps when `jump` is released
    float fall_speed = 300;
    float steepest_slope = 0.87f; ///< Radians (50 degrees). Anything steeper is a wall.
    float step_height = 3;        ///< It walks up a step as high as this.
    float late_jump = 0.1f;       ///< Coyote time: for this long after leaving a ledge, it can still jump.
    float early_jump = 0.1f;      ///< Jump buffer: a press this long before landing still counts.

    // Read-only results of the last step.
    Entity ground{};           ///< What it stands on; empty in the air.
    Vec2 ground_normal{0, -1}; ///< the ground's surface normal
    int wall = 0;              ///< -1 or 1 while it touches a wall on that side

    /// The controller's internal state.
    struct Memory {
        Vec2 foot{};    ///< the contact point with the ground, from its position
        Vec2 carried{}; ///< the velocity of the ground there
        float late_left = 0, early_left = 0, drop_left = 0;
        float rising = 0; ///< the upward speed of a jump that can still be cut
        bool held = false;
    } memory{};
};

/// Sent to a `Platformer` as it leaves the ground by a jump.
struct Jumped {};

/// Sent to a `Platformer` that has come down on something.
struct Landed {
    Entity ground{};
    float speed = 0; ///< of its fall
};

} // namespace reprise
