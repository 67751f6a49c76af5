#include "physics/passengers.hpp"

#include "physics/box2d_private.hpp"
#include "physics/box2d_state.hpp"
#include "physics/mirror.hpp"

#include <algorithm>
#include <cmath>

namespace reprise::physics {
namespace {

/// In metres a second. A slower push is the solver's noise.
constexpr float least_push = 0.03f;

const BodyRecord& record_of_body(const Mirror& mirror, b2Body& body) {
    return *mirror.bodies.at_index(body.GetUserData().pointer);
}

/// Visits the body's live contacts, with the other body and a normal that points to it.
template <class Visit>
void each_neighbour(b2Body& body, const Visit& visit) {
    for (b2ContactEdge* edge = body.GetContactList(); edge; edge = edge->next) {
        b2Contact& contact = *edge->contact;
        if (!contact.IsTouching() || !contact.IsEnabled()) continue;
        b2WorldManifold manifold;
        contact.GetWorldManifold(&manifold);
        const Meeting meeting = meeting_of(manifold, contact.GetManifold()->pointCount);
        visit(contact, *edge->other, contact.GetFixtureA()->GetBody() == &body ? meeting : meeting.reversed());
    }
}

/// Takes up to `most` from `value`, but does not go below `floor`.
float reduced(float value, float most, float floor) { return std::min(value, std::max(value - most, floor)); }

/// The same for the part of a body's velocity that is along `direction`.
void slow_along(b2Body& body, b2Vec2 direction, float most, float floor) {
    const float speed = b2Dot(body.GetLinearVelocity(), direction);
    body_velocity(body) += (reduced(speed, most, floor) - speed) * direction;
}

} // namespace

void Passengers::add_glider(const BodyRecord& record) {
    if (record.has_solid || record.has_terrain) gliders_.push_back(record.solid);
}

Passengers::Notes& Passengers::notes_of(b2Body& body) { return notes_[body.GetUserData().pointer]; }

void Passengers::before_solving(float seconds) {
    if (gliders_.empty()) return;
    for (const BodyRecord& record : mirror_.bodies) {
        if (record.entity.index >= notes_.size()) notes_.resize(std::size_t{record.entity.index} + 1);
        b2Body& body = *record.solid;
        const b2Vec2 fall = seconds * body.GetGravityScale() * mirror_.box2d.GetGravity();
        notes_of(body) = {.unhindered = {body.GetLinearVelocity() + fall, body.GetAngularVelocity()}};
    }
    for (b2Body* glider : gliders_) {
        Notes& notes = notes_of(*glider);
        notes.glider = glider;
        notes.carried = {glider->GetLinearVelocity(), glider->GetAngularVelocity()};
        // A kinematic body's own velocity is real, and is passed on as any other.
        if (const Body& own = record_of_body(mirror_, *glider).body; own.type == BodyType::kinematic) {
            notes.carried.velocity -= mirror_.scale().meters(own.velocity);
            notes.carried.spin -= own.angular_velocity;
        }
    }
    queue_ = gliders_;
    for (std::size_t next = 0; next < queue_.size();) carry_from(*queue_[next++]);
}

void Passengers::carry_from(b2Body& support) {
    const Notes& below = notes_of(support);
    const auto is_free = [&](b2Body& body) { return body.GetType() == b2_dynamicBody && !notes_of(body).glider; };
    const auto motion_of = [&](const b2Body& body) {
        return Motion{below.carried.at(support, body.GetWorldCenter()), below.carried.spin};
    };
    each_neighbour(support, [&](const b2Contact& contact, b2Body& rider, const Meeting& meeting) {
        if (!is_free(rider)) return;
        Motion motion = motion_of(rider);
        if (const std::optional<Entity>& ground = record_of_body(mirror_, rider).ground) {
            if (*ground == record_of_body(mirror_, support).entity) carry(rider, support, motion);
            return;
        }
        const b2Vec2 weight = rider.GetGravityScale() * mirror_.box2d.GetGravity();
        if (-b2Dot(weight, meeting.normal) <= weight.Length() / 2) return;
        // Ice slides away from under it.
        if (contact.GetFriction() == 0) motion = {b2Dot(motion.velocity, meeting.normal) * meeting.normal};
        carry(rider, support, motion);
    });
    if (below.glider == &support) return;
    for (b2JointEdge* edge = support.GetJointList(); edge; edge = edge->next) {
        b2Body& tied = *edge->other;
        if (is_free(tied) && !record_of_body(mirror_, tied).ground) carry(tied, support, motion_of(tied));
    }
}

void Passengers::carry(b2Body& rider, b2Body& support, Motion motion) {
    Notes& notes = notes_of(rider);
    notes.glider = notes_of(support).glider;
    // A platformer takes the pace of a glider by itself.
    notes.is_lent = !record_of_body(mirror_, rider).ground || notes.glider != &support;
    each_neighbour(rider, [&](const b2Contact&, const b2Body& other, const Meeting& meeting) {
        if (other.GetType() != b2_staticBody) return;
        motion.velocity -= std::max(b2Dot(motion.velocity, meeting.normal), 0.0f) * meeting.normal;
    });
    if (inverse_inertia(rider) == 0) motion.spin = 0;
    notes.carried = motion;
    queue_.push_back(&rider);
    if (!notes.is_lent) return;
    rider.SetLinearVelocity(rider.GetLinearVelocity() + motion.velocity);
    rider.SetAngularVelocity(rider.GetAngularVelocity() + motion.spin);
}

void Passengers::after_solving() {
    if (gliders_.empty()) return;
    for (b2Body* body : queue_) {
        if (notes_of(*body).is_lent && meets_obstacle(*body)) notes_of(*notes_of(*body).glider).is_obstructed = true;
    }
    for (b2Body* body : queue_) {
        if (notes_of(*body).is_lent && body->IsAwake()) take_back(*body);
    }
    queue_ = gliders_;
    for (std::size_t next = 0; next < queue_.size();) undo_pushes_of(*queue_[next++]);
    gliders_.clear();
}

bool Passengers::meets_obstacle(b2Body& rider) {
    const Notes& notes = notes_of(rider);
    bool meets = false;
    each_neighbour(rider, [&](const b2Contact&, b2Body& other, const Meeting& meeting) {
        meets |= notes_of(other).glider != notes.glider && b2Dot(notes.carried.velocity, meeting.normal) > 0;
    });
    for (const b2JointEdge* edge = rider.GetJointList(); edge; edge = edge->next) {
        meets |= edge->other->GetType() != b2_dynamicBody;
    }
    return meets;
}

void Passengers::take_back(b2Body& rider) {
    const Notes& notes = notes_of(rider);
    body_spin(rider) -= notes.carried.spin;
    b2Vec2 direction = notes.carried.velocity;
    const float speed = direction.Normalize();
    if (notes_of(*notes.glider).is_obstructed && speed > 0) {
        // What an obstacle has taken already is not taken twice, or the rider would fly backwards.
        slow_along(rider, direction, speed, std::min(b2Dot(notes.unhindered.velocity, direction), 0.0f));
    } else {
        body_velocity(rider) -= notes.carried.velocity;
    }
}

void Passengers::undo_pushes_of(b2Body& pusher) {
    const Notes& from = notes_of(pusher);
    const bool is_glider = from.glider == &pusher;
    each_neighbour(pusher, [&](b2Contact& contact, b2Body& body, const Meeting& meeting) {
        if (body.GetType() != b2_dynamicBody) return;
        Notes& notes = notes_of(body);
        if (notes.is_pushed && !is_glider) return;
        const b2Vec2 glide =
            is_glider ? from.carried.at(pusher, meeting.point) - notes.carried.at(body, meeting.point) : from.pushed;
        const float push = b2Dot(glide, meeting.normal);
        if (push < least_push) return;

        // It leaves as it would leave a wall that stood still.
        const float bounce = contact.GetRestitution(), before = b2Dot(notes.unhindered.velocity, meeting.normal);
        slow_along(body, meeting.normal, (1 + bounce) * push, std::max(before, -bounce * before));
        limit_gain(body, glide.Length());
        // The next step would start from these impulses, and so push again.
        for (b2ManifoldPoint& point : contact.GetManifold()->points) point.normalImpulse = point.tangentImpulse = 0;
        if (notes.is_pushed) return;
        notes.is_pushed = true;
        notes.pushed = push * meeting.normal;
        queue_.push_back(&body);
    });
}

// Friction, a slope or a hit off its centre turns a push into speed in other directions, and into spin.
void Passengers::limit_gain(b2Body& body, float push) {
    const Motion& unhindered = notes_of(body).unhindered;
    b2Vec2 direction = body.GetLinearVelocity();
    if (direction.Normalize() > 0) slow_along(body, direction, 2 * push, unhindered.velocity.Length());
    // That of a rod that is hit at its end, and bounces.
    const float most_spin = 3 * push / record_of_body(mirror_, body).reach;
    float& spin = body_spin(body);
    spin = std::copysign(reduced(std::abs(spin), most_spin, std::abs(unhindered.spin)), spin);
}

} // namespace reprise::physics
