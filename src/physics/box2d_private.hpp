#pragma once

#include <box2d/box2d.h>

// The private members of Box2D 2.4.1 that the engine reads and writes. For source files only: a template may be
// explicitly instantiated just once, so each file has its own.
namespace reprise::physics {
namespace { // NOLINT(misc-anonymous-namespace-in-header)

// Defines `Type& name(Class&)`. An explicit instantiation may name a private member, and a friend carries it out.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define REPRISE_ACCESSOR(name, Class, member, Type)                                                                    \
    [[maybe_unused]] Type& name(Class& object);                                                                        \
    template <auto Member>                                                                                             \
    struct Accessor_##name {                                                                                           \
        friend Type& name(Class& object) { return object.*Member; }                                                    \
    };                                                                                                                 \
    template struct Accessor_##name<&Class::member>
// NOLINTEND(bugprone-macro-parentheses)

REPRISE_ACCESSOR(world_contacts, b2World, m_contactManager, b2ContactManager);
REPRISE_ACCESSOR(world_bodies, b2World, m_bodyList, b2Body*);
REPRISE_ACCESSOR(world_last_rate, b2World, m_inv_dt0, float);
REPRISE_ACCESSOR(world_has_new_pieces, b2World, m_newContacts, bool);

REPRISE_ACCESSOR(body_contacts, b2Body, m_contactList, b2ContactEdge*);
REPRISE_ACCESSOR(body_newer, b2Body, m_prev, b2Body*);
REPRISE_ACCESSOR(body_older, b2Body, m_next, b2Body*);
REPRISE_ACCESSOR(body_force, b2Body, m_force, b2Vec2);
REPRISE_ACCESSOR(body_type, b2Body, m_type, b2BodyType);
REPRISE_ACCESSOR(body_flags, b2Body, m_flags, uint16);
REPRISE_ACCESSOR(body_transform, b2Body, m_xf, b2Transform);
REPRISE_ACCESSOR(body_sweep, b2Body, m_sweep, b2Sweep);
REPRISE_ACCESSOR(body_velocity, b2Body, m_linearVelocity, b2Vec2);
REPRISE_ACCESSOR(body_spin, b2Body, m_angularVelocity, float);
REPRISE_ACCESSOR(body_rest, b2Body, m_sleepTime, float);
REPRISE_ACCESSOR(body_mass, b2Body, m_mass, float);
REPRISE_ACCESSOR(body_inverse_mass, b2Body, m_invMass, float);
REPRISE_ACCESSOR(body_inertia, b2Body, m_I, float);
REPRISE_ACCESSOR(body_inverse_inertia, b2Body, m_invI, float);
REPRISE_ACCESSOR(fixture_proxies, b2Fixture, m_proxies, b2FixtureProxy*);
REPRISE_ACCESSOR(fixture_proxy_count, b2Fixture, m_proxyCount, int32);
REPRISE_ACCESSOR(contact_flags, b2Contact, m_flags, uint32);

REPRISE_ACCESSOR(phase_tree, b2BroadPhase, m_tree, b2DynamicTree);
REPRISE_ACCESSOR(phase_proxy_count, b2BroadPhase, m_proxyCount, int32);
REPRISE_ACCESSOR(phase_moves, b2BroadPhase, m_moveBuffer, int32*);
REPRISE_ACCESSOR(phase_move_count, b2BroadPhase, m_moveCount, int32);
REPRISE_ACCESSOR(tree_root, b2DynamicTree, m_root, int32);
REPRISE_ACCESSOR(tree_nodes, b2DynamicTree, m_nodes, b2TreeNode*);
REPRISE_ACCESSOR(tree_node_count, b2DynamicTree, m_nodeCount, int32);
REPRISE_ACCESSOR(tree_capacity, b2DynamicTree, m_nodeCapacity, int32);
REPRISE_ACCESSOR(tree_first_free, b2DynamicTree, m_freeList, int32);

REPRISE_ACCESSOR(joint_in_island, b2Joint, m_islandFlag, bool);
REPRISE_ACCESSOR(revolute_impulse, b2RevoluteJoint, m_impulse, b2Vec2);
REPRISE_ACCESSOR(revolute_motor, b2RevoluteJoint, m_motorImpulse, float);
REPRISE_ACCESSOR(revolute_lower, b2RevoluteJoint, m_lowerImpulse, float);
REPRISE_ACCESSOR(revolute_upper, b2RevoluteJoint, m_upperImpulse, float);
REPRISE_ACCESSOR(prismatic_impulse, b2PrismaticJoint, m_impulse, b2Vec2);
REPRISE_ACCESSOR(prismatic_motor, b2PrismaticJoint, m_motorImpulse, float);
REPRISE_ACCESSOR(prismatic_lower, b2PrismaticJoint, m_lowerImpulse, float);
REPRISE_ACCESSOR(prismatic_upper, b2PrismaticJoint, m_upperImpulse, float);
REPRISE_ACCESSOR(distance_impulse, b2DistanceJoint, m_impulse, float);
REPRISE_ACCESSOR(distance_lower, b2DistanceJoint, m_lowerImpulse, float);
REPRISE_ACCESSOR(distance_upper, b2DistanceJoint, m_upperImpulse, float);
REPRISE_ACCESSOR(weld_impulse, b2WeldJoint, m_impulse, b2Vec3);
REPRISE_ACCESSOR(wheel_impulse, b2WheelJoint, m_impulse, float);
REPRISE_ACCESSOR(wheel_motor, b2WheelJoint, m_motorImpulse, float);
REPRISE_ACCESSOR(wheel_spring, b2WheelJoint, m_springImpulse, float);
REPRISE_ACCESSOR(wheel_lower, b2WheelJoint, m_lowerImpulse, float);
REPRISE_ACCESSOR(wheel_upper, b2WheelJoint, m_upperImpulse, float);
#undef REPRISE_ACCESSOR

// Two of the phases of `b2World::Step`.
[[maybe_unused]] void solve_islands(b2World& world, const b2TimeStep& step);
[[maybe_unused]] void solve_impacts(b2World& world, const b2TimeStep& step);
template <auto Solve, auto SolveImpacts>
struct PhaseAccessor {
    friend void solve_islands(b2World& world, const b2TimeStep& step) { (world.*Solve)(step); }
    friend void solve_impacts(b2World& world, const b2TimeStep& step) { (world.*SolveImpacts)(step); }
};
template struct PhaseAccessor<&b2World::Solve, &b2World::SolveTOI>;

// From Box2D's private enums. Its other flags are cleared before a step reads them, or follow from the components.
constexpr uint16 awake_flag = 0x02, listed_flag = 0x20;
constexpr uint32 touching_flag = 0x02, enabled_flag = 0x04, filter_flag = 0x08;

[[maybe_unused]] b2BroadPhase& broad_phase_of(b2World& world) { return world_contacts(world).m_broadPhase; }

/// Box2D steps only the bodies that are listed, and puts only their new fixtures in its broad phase.
[[maybe_unused]] void set_listed(b2Body& body, bool listed) {
    body_flags(body) = static_cast<uint16>(listed ? body_flags(body) | listed_flag : body_flags(body) & ~listed_flag);
}

/// Makes a static body kinematic, or a kinematic one static and still. Unlike `b2Body::SetType`, it keeps the contacts.
[[maybe_unused]] void set_type_in_place(b2Body& body, b2BodyType type) {
    if (type == b2_staticBody) body.SetAwake(false);
    body_type(body) = type;
}

template <class Visit>
void each_fixture(b2World& world, const Visit& visit) {
    for (b2Body* body = world.GetBodyList(); body; body = body->GetNext()) {
        for (b2Fixture* fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) visit(*fixture);
    }
}

} // namespace
} // namespace reprise::physics
