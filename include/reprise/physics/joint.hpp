#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>
#include <optional>

namespace reprise {

/// How a `Joint` lets its body move.
enum class JointKind : std::uint8_t {
    revolute,  ///< A hinge. Takes `limits` and a `motor`, in radians.
    prismatic, ///< A slide along `axis`. Takes `limits` and a `motor`, in pixels.
    distance,  ///< A rod of `length`; with a `spring`, a spring; with `limits` (in pixels) alone, a rope.
    weld,      ///< Holds two bodies as one; with a `spring`, they can bend.
    wheel,     ///< Turns freely or by a `motor`, and rides along `axis` on a `spring`, within `limits` in pixels.
};

/// How far a joint can go.
struct JointLimits {
    float low = 0, high = 0;

    friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// Drives a joint.
struct JointMotor {
    float speed = 0;    ///< radians or pixels a second
    float strength = 0; ///< the most torque or force that it uses

    friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// Makes a joint give.
struct JointSpring {
    float frequency = 4;  ///< swings a second
    float damping = 0.7f; ///< 0 swings for ever; 1 just does not overshoot

    friend bool operator==(const JointSpring&, const JointSpring&) = default;
};

/// Ties a body to another, or to the scene. It can be a component of that body, or of an entity of its own. It does
/// nothing while either end is dead or inactive. Its first step fills in `base_anchor`, `length` and `angle`, where
/// they are empty, from how the two stand. `anchor` is mirrored with `body`, and all else with `base`.
struct Joint {
    JointKind kind = JointKind::revolute;
    Entity body{};                     ///< If empty, the entity that has this component.
    Entity base{};                     ///< If empty, the scene itself.
    Vec2 anchor{};                     ///< On `body`, from its position.
    std::optional<Vec2> base_anchor{}; ///< On `base`. By default where `anchor` is; for `distance`, its position.
    Vec2 axis{0, 1};                   ///< Turns with `base`.
    std::optional<float> length{};
    std::optional<float> angle{}; ///< The rotation of `body` less that of `base`, from which `limits` count.
    std::optional<JointLimits> limits{};
    std::optional<JointMotor> motor{};
    std::optional<JointSpring> spring{};
    std::optional<float> break_force{}; ///< Under a greater force the component is removed, and `JointBroke` is sent.
    bool collide = false;               ///< Whether the two can still touch each other.

    friend bool operator==(const Joint&, const Joint&) = default;
};

/// Sent to the entity that had the `Joint`.
struct JointBroke {
    Entity body{};
    Entity base{};
    float force = 0;
};

} // namespace reprise
