#pragma once

#include "physics/space.hpp"

// Ground, step and wall detection for a character, in metres.
namespace reprise::physics {

struct GroundHit {
    const BodyRecord* ground = nullptr;
    b2Vec2 point{0, 0};
    b2Vec2 normal{0, -1}; ///< out of the ground
    float drop = 0;       ///< how far the body would have to go down to rest on it
};

/// The nearest surface within `reach` below a body whose normal's upward part is at least `min_up`. Box2D's
/// contacts cannot tell, since they describe the start of a step.
std::optional<GroundHit> find_ground(const PhysicsSpace& space, const BodyRecord& record, float reach, float min_up);

/// The move that puts a body on a step up to `height` high, which is right beside it on that `side`.
std::optional<b2Vec2> step_up(const PhysicsSpace& space, const BodyRecord& record, int side, float height,
                              float min_up);

/// Visits each surface that the body touches and that is too steep to be a floor or a ceiling. `side` is -1 or 1.
void each_wall(const BodyRecord& record, float min_up, FunctionRef<void(const b2Body& wall, int side)> visit);

} // namespace reprise::physics
