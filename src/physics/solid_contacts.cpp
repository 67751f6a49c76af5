#include "physics/solid_contacts.hpp"

#include "physics/solver.hpp"

#include <reprise/world/world.hpp>

#include <cmath>

namespace reprise {
namespace physics {
namespace {

/// A speed below this, in metres a second, is the solver's noise.
constexpr float resting_speed = 0.03f;

float speed_across(const b2Body& body, b2Vec2 normal) { return b2Cross(normal, body.GetLinearVelocity()); }

/// Balls in a crowd meet at every angle for a moment, and rest at none.
bool are_passing_balls(const b2Fixture& a, const b2Fixture& b, b2Vec2 normal) {
    for (const b2Fixture* ball : {&a, &b}) {
        if (ball->GetType() != b2Shape::e_circle || ball->GetBody()->GetType() != b2_dynamicBody) return false;
    }
    return std::abs(speed_across(*a.GetBody(), normal) - speed_across(*b.GetBody(), normal)) > resting_speed;
}

/// `surface` is where the solver meets the piece, skin included, and `outwards` points from there to `other`.
detail::SolidContact::Side side_of_contact(const PhysicsSpace& space, b2Fixture& piece, const b2Body& other,
                                           b2Vec2 surface, b2Vec2 outwards) {
    const b2Body& body = *piece.GetBody();
    const BodyRecord& record = space.record_of(piece);
    // The skin of a capsule's middle lies within its outline.
    const bool is_capsule = std::holds_alternative<Capsule>(space.collider_of(piece).shape);
    const b2Vec2 outline = surface - (is_capsule ? 0 : skin_of(*piece.GetShape())) * outwards;

    const Vec2 weight = space.settings.gravity * record.body.gravity_scale;
    const float speed = speed_across(body, outwards);
    const bool lies_on_other = dot(weight, to_vec2(outwards)) > length(weight) / 2;
    const bool moves_with_other = std::abs(speed - speed_across(other, outwards)) <= std::abs(speed) + resting_speed;
    return {.entity = record.entity,
            .face = space.scale().pixels(outline - body.GetPosition()),
            .reach = space.scale().pixels(record.reach),
            .is_dynamic = body.GetType() == b2_dynamicBody,
            .is_static = body.GetType() == b2_staticBody,
            .rides = lies_on_other && moves_with_other};
}

} // namespace
} // namespace physics

void detail::each_solid_contact(const World& world, FunctionRef<void(const SolidContact&)> visit) {
    const physics::PhysicsSpace* space = world.get<physics::Solver>().space();
    if (!space) return;
    const float max_gap = space->scale().pixels(2 * b2_polygonRadius + b2_linearSlop);
    for (const b2Contact* contact = space->box2d.GetContactList(); contact; contact = contact->GetNext()) {
        if (!physics::is_active(*contact)) continue;
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        // Box2D gives no way to read the user data of a const fixture.
        auto& a = const_cast<b2Fixture&>(*contact->GetFixtureA());
        auto& b = const_cast<b2Fixture&>(*contact->GetFixtureB());
        const b2Vec2 normal = manifold.normal;
        if (physics::are_passing_balls(a, b, normal)) continue;

        const int last = contact->GetManifold()->pointCount - 1;
        const b2Vec2 middle = 0.5f * (manifold.points[0] + manifold.points[last]);
        const b2Vec2 half_gap = (manifold.separations[0] + manifold.separations[last]) / 4 * normal;
        visit({.sides = {physics::side_of_contact(*space, a, *b.GetBody(), middle - half_gap, normal),
                         physics::side_of_contact(*space, b, *a.GetBody(), middle + half_gap, -normal)},
               .normal = physics::to_vec2(normal),
               .max_gap = max_gap});
    }
}

} // namespace reprise
