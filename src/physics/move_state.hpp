#pragma once

#include <reprise/components/transform.hpp>
#include <reprise/world/entity.hpp>

#include <optional>

namespace reprise::physics {

/// The axes on which a negative `Transform::scale` mirrors an entity. Box2D has no scale, so it is given colliders and
/// joints that are already flipped. Flipping twice restores every bit.
struct Flip {
    bool x = false, y = false;

    static Flip of_scale(Vec2 scale) { return {scale.x < 0, scale.y < 0}; }

    Vec2 point(Vec2 given) const { return {x ? -given.x : given.x, y ? -given.y : given.y}; }
    /// Whether clockwise becomes anticlockwise.
    bool reverses_angles() const { return x != y; }

    friend bool operator==(const Flip&, const Flip&) = default;
};

/// In pixels.
struct Pose {
    Vec2 position{};
    float rotation = 0;

    friend bool operator==(const Pose&, const Pose&) = default;
};

inline Pose pose_of(const Transform& transform) { return {transform.position, transform.rotation}; }

/// The part of a body's velocity that comes from a move of its `Transform`, in pixels and radians a second.
struct Glide {
    Vec2 velocity{};
    float spin = 0;

    /// At an offset from the body's position.
    Vec2 at(Vec2 offset) const { return velocity + Vec2{-offset.y, offset.x} * spin; }
    friend bool operator==(const Glide&, const Glide&) = default;
};

/// What physics keeps of an entity's `Transform` and `Parent`, beside its pose. For most it is the default.
struct MoveState {
    Entity root{}; ///< the root of its hierarchy, if it has a parent
    Flip flip{};
    bool teleported = false; ///< Up to the end of the next step, its moves are teleports.
    /// Where the last step left it, if it has been moved since for queries to see. The next step takes it from there.
    std::optional<Pose> departure{};
    Glide last_glide{}; ///< of the last step, if it can push or carry

    friend bool operator==(const MoveState&, const MoveState&) = default;
};

} // namespace reprise::physics
