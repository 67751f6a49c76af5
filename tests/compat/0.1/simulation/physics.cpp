// Bodies, contacts, queries, joints and platformers. The figures leave room for another solver.
#include "stage.hpp"

namespace compat {

/// Gravity, and a floor whose top is at y = 100.
struct Yard : Stage {
    Yard() { world().get<rp::Physics>().gravity = {0, 600}; }
    rp::Entity ball(rp::Vec2 at) { return world().spawn(rp::Transform{at}, rp::Body{}, rp::Collider{rp::Circle{5}}); }

    rp::Entity floor = world().spawn(rp::Transform{{0, 110}}, rp::Collider{rp::Box{{1000, 20}}});
};

CASE(bodies_fall_and_touch) {
    Yard yard;
    const auto& began = yard.sim.log<rp::ContactBegan>();
    const auto& ended = yard.sim.log<rp::ContactEnded>();
    const rp::Entity ball = yard.ball({0, 60});
    yard.sim.step(90);
    CHECK(near(yard.position(ball), {0, 95}, 1) && rp::touching(yard.world(), ball, yard.floor) && began.size() == 2);
    const rp::ContactBegan hit = began.at(began.at(0).to == ball ? 0 : 1).event;
    CHECK(hit.self == ball && hit.other == yard.floor && near(hit.point, {0, 100}, 5) && near(hit.normal, {0, 1}));
    CHECK(hit.impulse > 0 && !hit.sensor && hit.collider == 0 && hit.other_collider == 0);
    std::vector<rp::Touch> touches;
    rp::each_touching(yard.world(), ball, [&](const rp::Touch& touch) { touches.push_back(touch); });
    const rp::Touch touch = touches.at(0);
    CHECK(touch.other == yard.floor && near(touch.point, {0, 100}, 1) && near(touch.normal, {0, 1}));
    CHECK(!touch.sensor && touch.collider == 0 && touch.other_collider == 0);

    rp::teleport(yard.world(), ball, {50, 0});
    rp::Body& body = yard.world().get<rp::Body>(ball);
    body.apply_impulse({30, 0});
    body.apply_force({600, 0});
    yard.sim.step();
    CHECK(near(yard.world().get<rp::Body>(ball).velocity, {40, 10}, 0.5f));
    yard.sim.step();
    const rp::ContactEnded end = ended.at(0).event;
    CHECK(end.self != end.other && !end.sensor && end.collider + end.other_collider == 0);
    static_assert(rp::ContactEnded::outlives_sender);
}

CASE(queries_find_colliders) {
    Yard yard;
    constexpr rp::Layers foes = rp::collision_layer(1);
    rp::World& world = yard.world();
    const auto foe = world.spawn(rp::Transform{{0, 50}}, rp::Collider{.shape = rp::Capsule{{10, 20}}, .layers = foes});
    rp::sync_physics(world);
    const rp::RayHit hit = rp::cast_ray(world, {0, 0}, {0, 200}).value();
    CHECK(hit.entity == foe && hit.collider == 0 && near(hit.point, {0, 40}, 1) && near(hit.normal, {0, -1}, 0.1f));
    CHECK(near(hit.distance, 40, 1));
    const rp::QueryFilter filter{.mask = rp::all_layers, .sensors = true, .ignore = foe};
    CHECK(rp::cast_ray(world, {0, 0}, {0, 200}, filter).value().entity == yard.floor);

    std::vector<rp::Entity> found;
    rp::each_ray_hit(world, {0, 0}, {0, 200}, [&](const rp::RayHit& next) { found.push_back(next.entity); });
    rp::each_in_rect(world, {-50, 0, 100, 200}, [&](rp::Entity entity) { found.push_back(entity); }, {.mask = foes});
    rp::each_in_circle(world, {0, 95}, 10, [&](rp::Entity entity) { found.push_back(entity); });
    CHECK(found == std::vector<rp::Entity>{foe, yard.floor, foe, yard.floor});
}

CASE(joints_hold_or_break) {
    Yard yard;
    const auto& broke = yard.sim.log<rp::JointBroke>();
    const rp::Entity held = yard.ball({0, 0}), dropped = yard.ball({50, 0});
    yard.world().add(held, rp::Joint{.kind = rp::JointKind::weld});
    yard.world().add(dropped, rp::Joint{.break_force = 100});
    yard.sim.step(90);
    CHECK(near(yard.position(held), {0, 0}, 1) && yard.position(dropped).y > 90);
    CHECK(broke.at(0).to == dropped && broke[0].event.body == dropped && !broke[0].event.base);
    CHECK(broke[0].event.force > 100);
}

CASE(platformers_run_and_jump) {
    Yard yard;
    const auto& jumps = yard.sim.log<rp::Jumped>();
    const auto& landings = yard.sim.log<rp::Landed>();
    const rp::Entity hero = yard.ball({0, 70});
    yard.world().add(hero, rp::Platformer{.move = 1, .speed = 60});
    yard.sim.step(60);
    auto& legs = yard.world().get<rp::Platformer>(hero);
    CHECK(legs.ground == yard.floor && near(legs.ground_normal, {0, -1}) && legs.wall == 0);
    CHECK(near(yard.position(hero).x, 57, 6) && landings.at(0).event.ground == yard.floor);
    CHECK(landings[0].event.speed > 0);
    legs.jump = true;
    yard.sim.step(20);
    CHECK(jumps.size() == 1 && yard.position(hero).y < 65);
}

} // namespace compat
