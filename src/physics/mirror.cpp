#include "physics/mirror.hpp"

#include "physics/checks.hpp"

namespace reprise::physics {
namespace {

struct NearQuery {
    const b2BroadPhase& broad_phase;
    FunctionRef<void(b2Fixture&, int)> visit;

    bool QueryCallback(int proxy_id) const { // NOLINT(readability-identifier-naming): Box2D calls it by this name
        const auto& proxy = *static_cast<const b2FixtureProxy*>(broad_phase.GetUserData(proxy_id));
        visit(*proxy.fixture, proxy.childIndex);
        return true;
    }
};

} // namespace

Mirror::Mirror() {
    box2d.SetContactListener(&referee);
    box2d.SetContactFilter(&referee);
    // Forces reach the solver as changes of velocity, but for those of platformers, which clear their own.
    box2d.SetAutoClearForces(false);
    const b2BodyDef unmoving;
    scene_body = box2d.CreateBody(&unmoving);
}

void Mirror::set_laws(const Physics& given) {
    check(given);
    laws = given;
    box2d.SetGravity(scale().meters(laws.gravity));
    box2d.SetContinuousPhysics(laws.continuous);
}

void Mirror::each_near(const b2AABB& bounds, FunctionRef<void(b2Fixture&, int)> visit) const {
    const NearQuery query{box2d.GetContactManager().m_broadPhase, visit};
    query.broad_phase.Query(&query, bounds);
}

} // namespace reprise::physics
