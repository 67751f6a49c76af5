#include "physics/space.hpp"

#include "physics/checks.hpp"

namespace reprise::physics {
namespace {

struct NearQuery {
    const b2BroadPhase& broad_phase;
    PieceVisitor visit;

    bool QueryCallback(int proxy_id) const { // NOLINT(readability-identifier-naming): Box2D calls it by this name
        const auto& proxy = *static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(proxy_id));
        visit(*proxy.fixture, proxy.childIndex);
        return true;
    }
};

} // namespace

PhysicsSpace::PhysicsSpace() {
    box2d.SetContactListener(&listener);
    box2d.SetContactFilter(&listener);
    // Forces reach the solver as changes of velocity, but for those of platformers, which clear their own.
    box2d.SetAutoClearForces(false);
    const b2BodyDef unmoving;
    scene_body = box2d.CreateBody(&unmoving);
}

void PhysicsSpace::set_settings(const Physics& given) {
    check(given);
    const bool was_weightless = settings.gravity == Vec2{};
    settings = given;
    box2d.SetGravity(scale().meters(settings.gravity));
    box2d.SetContinuousPhysics(settings.continuous);
    if (was_weightless == (settings.gravity == Vec2{})) return;
    for (const BodyRecord& record : bodies) {
        for (b2Fixture* fixture = record.box2d_body->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
            fixture->SetRestitutionThreshold(bounce_threshold(fixture->GetRestitution()));
        }
    }
    for (b2Contact* contact = box2d.GetContactList(); contact; contact = contact->GetNext()) {
        contact->ResetRestitutionThreshold();
    }
}

// Under gravity, slow bounces must die for anything to come to rest. Without it, a ball would only cling to the wall
// that it grazes; and so would a perfect ball anywhere.
float PhysicsSpace::bounce_threshold(float bounce) const {
    if (bounce >= 1) return 0;
    return settings.gravity == Vec2{} ? 2 * b2_linearSleepTolerance : 1;
}

void PhysicsSpace::each_in_tree(const b2AABB& bounds, PieceVisitor visit) const {
    const NearQuery query{box2d.GetContactManager().m_broadPhase, visit};
    query.broad_phase.Query(&query, bounds);
}

void PhysicsSpace::each_edge_near(const QueryVolume& volume, PieceVisitor visit) const {
    for (const TileColliderRecord& record : tile_colliders) {
        each_edge_of(record, scale(), volume, [&](const Edge& edge) {
            EdgeFixture fixture;
            if (fixture.set_edge(record, edge, scale())) visit(fixture, 0);
        });
    }
}

void PhysicsSpace::each_solid_near(const b2AABB& bounds, PieceVisitor visit) const {
    each_in_tree(bounds, visit);
    each_edge_near({bounds}, visit);
}

void PhysicsSpace::each_sensor_near(const QueryVolume& volume, Layers mask, PieceVisitor visit) const {
    if (sensors.is_stale()) list_sensors(*this, false);
    for (SensorIndex::Group* group : sensors.groups()) {
        if (!group->is_in(mask)) continue;
        group->each_near(volume, [&](const SensorPiece& piece) { visit(*piece.fixture, piece.child); });
    }
}

} // namespace reprise::physics
