#include "physics/flip.hpp"

namespace reprise::physics {

void apply_flip(Collider& collider, Flip flip) {
    collider.offset = flip.point(collider.offset);
    if (flip.reverses_angles()) collider.rotation = -collider.rotation;
    // The other shapes are symmetric, and these two may be wound either way.
    if (auto* polygon = std::get_if<Polygon>(&collider.shape)) {
        for (Vec2& point : polygon->points) point = flip.point(point);
    } else if (auto* chain = std::get_if<Chain>(&collider.shape)) {
        for (Vec2& point : chain->points) point = flip.point(point);
    }
}

Joint flipped(Joint joint, Flip body, Flip base) {
    joint.anchor = body.point(joint.anchor);
    if (joint.base_anchor) joint.base_anchor = base.point(*joint.base_anchor);
    joint.axis = base.point(joint.axis);
    if (!base.reverses_angles()) return joint;
    if (joint.angle) joint.angle = -*joint.angle;
    if (joint.motor && joint.kind != JointKind::prismatic) joint.motor->speed = -joint.motor->speed;
    if (joint.limits && joint.kind == JointKind::revolute) joint.limits = {-joint.limits->high, -joint.limits->low};
    return joint;
}

} // namespace reprise::physics
