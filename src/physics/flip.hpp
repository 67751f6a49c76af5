#pragma once

#include <reprise/physics/collider.hpp>
#include <reprise/physics/joint.hpp>

// Box2D has no scale, so it is given colliders and joints that are already flipped. Flipping twice restores every bit.
namespace reprise::physics {

/// The axes on which a negative `Transform::scale` mirrors an entity.
struct Flip {
    bool x = false, y = false;

    static Flip of_scale(Vec2 scale) { return {scale.x < 0, scale.y < 0}; }

    Vec2 point(Vec2 given) const { return {x ? -given.x : given.x, y ? -given.y : given.y}; }
    /// Whether clockwise becomes anticlockwise.
    bool reverses_angles() const { return x != y; }

    friend bool operator==(const Flip&, const Flip&) = default;
};

void apply_flip(Collider& collider, Flip flip);
/// `anchor` is flipped with the body. All else counts from the base, and is flipped with that.
Joint flipped(Joint joint, Flip body, Flip base);

} // namespace reprise::physics
