#pragma once

#include <reprise/core/math.hpp>
#include <reprise/world/entity.hpp>

#include <cstdint>
#include <optional>

namespace reprise {

/// How a `Joint` lets its body move.
enum class JointKind : std::uint8_t {
    revolute,  ///< A hinge. Takes `limits` and a `motor`, in radians.
    prismatic, ///< A slider along `axis`. Takes `limits` and a `motor`, in pixels.
    distance,  ///< A rod of `length`; with a `spring`, a spring; with `limits` (in pixels) alone, a rope.
    weld,      ///< A rigid connection; with a `spring`, it can flex.
    wheel,     ///< Rotates freely or by a `motor`, and slides along `axis` on a `spring`, within `limits`.
};

/// The range of a joint's angle, translation or length.
struct JointLimits {
    float low = 0, high = 0;

    friend bool operator==(const JointLimits&, const JointLimits&) = default;
};

/// Drives a joint.
struct JointMotor {
    float speed = 0;    ///< in radians or pixels per second
    float strength = 0; ///< the maximum torque or force

    friend bool operator==(const JointMotor&, const JointMotor&) = default;
};

/// Makes a joint springy.
struct JointSpring {
    float frequency = 4;  ///< in hertz
    float damping = 0.7f; ///< the damping ratio: 0 oscillates for ever, 1 is critical damping

    friend bool operator==(const JointSpring&, const JointSpring&) = default;
};

/// Connects a body to another, or to the static world. It can be a component of that body, or of an entity of its own.
/// It is disabled while either entity is destroyed or inactive. If `base_anchor`, `length` or `angle` is empty, the
/// first step computes it from the current positions. `anchor` is mirrored with `body`, and all else with `base`.
struct Joint {
    JointKind kind = JointKind::revolute;
    Entity body{};                     ///< If empty, the entity that has this component.
    Entity base{};                     ///< If empty, the static world.
    Vec2 anchor{};                     ///< On `body`, from its position.
    std::optional<Vec2> base_anchor{}; ///< On `base`. By default where `anchor` is; for `distance`, its position.
    Vec2 axis{0, 1};                   ///< Rotates with `base`.
    std::optional<float> length{};
    std::optional<float> angle{}; ///< The rotation of `body` less that of `base`, from which `limits` count.
    std::optional<JointLimits> limits{};
    std::optional<JointMotor> motor{};
    std::optional<JointSpring> spring{};
    std::optional<float> break_force{}; ///< Under a greater force the component is removed, and `JointBroke` is sent.
    bool collide = false;               ///< Whether the two bodies collide with each other.

    friend bool operator==(const Joint&, const Joint&) = default;
};

/// Sent to the entity that had the `Joint`, when its force exceeded `break_force`.
struct JointBroke {
    Entity body{};
    Entity base{};
    float force = 0;
};

} // namespace reprise
