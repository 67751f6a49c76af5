#include "physics/moving_platforms.hpp"

#include "physics/box2d_private.hpp"
#include "physics/space.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

/// In metres a second. A slower push is the solver's noise.
constexpr float min_push = 0.03f;

/// Visits the body's live contacts, with the other body and a normal that points to it.
template <class Visit>
void each_neighbour(b2Body& body, const Visit& visit) {
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!is_active(contact)) continue;
        const Collision collision = manifold_collision(contact);
        visit(contact, *edge->other, contact.GetFixtureA()->GetBody() == &body ? collision : collision.reversed());
    }
}

/// Takes up to `max` from `value`, but does not go below `floor`.
float reduced(float value, float max, float floor) { return std::min(value, std::max(value - max, floor)); }

/// The same for the part of a body's velocity that is along `direction`.
void slow_along(b2Body& body, b2Vec2 direction, float max, float floor) {
    const float speed = b2Dot(body.GetLinearVelocity(), direction);
    body_velocity(body) += (reduced(speed, max, floor) - speed) * direction;
}

} // namespace

void MovingPlatforms::add_platform(const BodyRecord& record) {
    if (record.has_solid || record.has_tiles) platforms_.push_back(record.box2d_body);
}

MovingPlatforms::BodyMotion& MovingPlatforms::state_of(b2Body& body) { return states_[body.GetUserData().pointer]; }

void MovingPlatforms::before_solving(float seconds) {
    if (platforms_.empty()) return;
    for (const BodyRecord& record : space_.bodies) {
        if (record.entity.index >= states_.size()) states_.resize(std::size_t{record.entity.index} + 1);
        b2Body& body = *record.box2d_body;
        const b2Vec2 fall = seconds * body.GetGravityScale() * space_.box2d.GetGravity();
        state_of(body) = {.free_motion = {body.GetLinearVelocity() + fall, body.GetAngularVelocity()}};
    }
    for (b2Body* platform : platforms_) {
        BodyMotion& state = state_of(*platform);
        state.platform = platform;
        state.carried = {platform->GetLinearVelocity(), platform->GetAngularVelocity()};
        // A kinematic body's own velocity is real, and is passed on as any other.
        if (const Body& own = space_.record_of(*platform).body; own.type == BodyType::kinematic) {
            state.carried.velocity -= space_.scale().meters(own.velocity);
            state.carried.spin -= own.angular_velocity;
        }
    }
    queue_ = platforms_;
    for (std::size_t next = 0; next < queue_.size();) carry_from(*queue_[next++]);
}

void MovingPlatforms::carry_from(b2Body& support) {
    const BodyMotion& below = state_of(support);
    const auto is_free = [&](b2Body& body) { return body.GetType() == b2_dynamicBody && !state_of(body).platform; };
    const auto motion_of = [&](const b2Body& body) {
        return Motion{below.carried.at(support, body.GetWorldCenter()), below.carried.spin};
    };
    each_neighbour(support, [&](const b2Contact& contact, b2Body& rider, const Collision& collision) {
        if (!is_free(rider)) return;
        Motion motion = motion_of(rider);
        if (const std::optional<Entity>& ground = space_.record_of(rider).ground) {
            if (*ground == space_.record_of(support).entity) carry(rider, support, motion);
            return;
        }
        const b2Vec2 weight = rider.GetGravityScale() * space_.box2d.GetGravity();
        if (-b2Dot(weight, collision.normal) <= weight.Length() / 2) return;
        // Ice slides away from under it.
        if (contact.GetFriction() == 0) motion = {b2Dot(motion.velocity, collision.normal) * collision.normal};
        carry(rider, support, motion);
    });
    if (below.platform == &support) return;
    for (b2JointEdge* edge = support.GetJointList(); edge; edge = edge->next) {
        b2Body& tied = *edge->other;
        if (is_free(tied) && !space_.record_of(tied).ground) carry(tied, support, motion_of(tied));
    }
}

void MovingPlatforms::carry(b2Body& rider, b2Body& support, Motion motion) {
    BodyMotion& state = state_of(rider);
    state.platform = state_of(support).platform;
    // A platformer takes the pace of a platform by itself.
    state.was_added = !space_.record_of(rider).ground || state.platform != &support;
    each_neighbour(rider, [&](const b2Contact&, const b2Body& other, const Collision& collision) {
        if (other.GetType() != b2_staticBody) return;
        motion.velocity -= std::max(b2Dot(motion.velocity, collision.normal), 0.0f) * collision.normal;
    });
    if (body_inverse_inertia(rider) == 0) motion.spin = 0;
    state.carried = motion;
    queue_.push_back(&rider);
    if (!state.was_added) return;
    rider.SetLinearVelocity(rider.GetLinearVelocity() + motion.velocity);
    rider.SetAngularVelocity(rider.GetAngularVelocity() + motion.spin);
}

void MovingPlatforms::after_solving() {
    if (platforms_.empty()) return;
    for (b2Body* body : queue_) {
        if (state_of(*body).was_added && hits_obstacle(*body)) state_of(*state_of(*body).platform).is_obstructed = true;
    }
    for (b2Body* body : queue_) {
        if (state_of(*body).was_added && body->IsAwake()) remove_carry(*body);
    }
    queue_ = platforms_;
    for (std::size_t next = 0; next < queue_.size();) undo_pushes_of(*queue_[next++]);
    platforms_.clear();
}

bool MovingPlatforms::hits_obstacle(b2Body& rider) {
    const BodyMotion& state = state_of(rider);
    bool meets = false;
    each_neighbour(rider, [&](const b2Contact&, b2Body& other, const Collision& collision) {
        meets |= state_of(other).platform != state.platform && b2Dot(state.carried.velocity, collision.normal) > 0;
    });
    for (const b2JointEdge* edge = rider.GetJointList(); edge; edge = edge->next) {
        meets |= edge->other->GetType() != b2_dynamicBody;
    }
    return meets;
}

void MovingPlatforms::remove_carry(b2Body& rider) {
    const BodyMotion& state = state_of(rider);
    body_spin(rider) -= state.carried.spin;
    b2Vec2 direction = state.carried.velocity;
    const float speed = direction.Normalize();
    if (state_of(*state.platform).is_obstructed && speed > 0) {
        // What an obstacle has taken already is not taken twice, or the rider would fly backwards.
        slow_along(rider, direction, speed, std::min(b2Dot(state.free_motion.velocity, direction), 0.0f));
    } else {
        body_velocity(rider) -= state.carried.velocity;
    }
}

void MovingPlatforms::undo_pushes_of(b2Body& pusher) {
    const BodyMotion& from = state_of(pusher);
    const bool is_platform = from.platform == &pusher;
    each_neighbour(pusher, [&](b2Contact& contact, b2Body& body, const Collision& collision) {
        if (body.GetType() != b2_dynamicBody) return;
        BodyMotion& state = state_of(body);
        if (state.is_pushed && !is_platform) return;
        const b2Vec2 glide = is_platform
                                 ? from.carried.at(pusher, collision.point) - state.carried.at(body, collision.point)
                                 : from.pushed;
        const float push = b2Dot(glide, collision.normal);
        if (push < min_push) return;

        // It leaves as it would leave a wall that stood still.
        const float bounce = contact.GetRestitution(), before = b2Dot(state.free_motion.velocity, collision.normal);
        slow_along(body, collision.normal, (1 + bounce) * push, std::max(before, -bounce * before));
        limit_gain(body, glide.Length());
        // The next step would start from these impulses, and so push again.
        for (b2ManifoldPoint& point : contact.GetManifold()->points) point.normalImpulse = point.tangentImpulse = 0;
        if (state.is_pushed) return;
        state.is_pushed = true;
        state.pushed = push * collision.normal;
        queue_.push_back(&body);
    });
}

// Friction, a slope or a hit off its centre turns a push into speed in other directions, and into spin.
void MovingPlatforms::limit_gain(b2Body& body, float push) {
    const Motion& free_motion = state_of(body).free_motion;
    b2Vec2 direction = body.GetLinearVelocity();
    if (direction.Normalize() > 0) slow_along(body, direction, 2 * push, free_motion.velocity.Length());
    // That of a rod that is hit at its end, and bounces.
    const float max_spin = 3 * push / space_.record_of(body).reach;
    float& spin = body_spin(body);
    spin = std::copysign(reduced(std::abs(spin), max_spin, std::abs(free_motion.spin)), spin);
}

} // namespace reprise::physics
