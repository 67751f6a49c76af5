#include "physics/lab.hpp"
#include "physics/solver.hpp"
#include "physics/space.hpp"

#include <set>

namespace reprise::test::lab {
namespace {

using physics::Solver;

const physics::PhysicsSpace& space_of(const World& world) { return *world.get<Solver>().space(); }

TEST(Crowds, EachBodyHasOneContactWithAFloorThatCameLast) {
    for (const Shape& floor : {Shape{Box{{4000, 1}}}, Shape{Chain{{{-2000, 0}, {2000, 0}}}}}) {
        Lab lab;
        for (int i = 0; i < 100; ++i)
            lab.thing({i * 20.0f - 1000, -4}, {.shape = Circle{3}, .layers = 2, .mask = 1}, {.velocity = {200, 0}});
        sync_physics(lab.world());
        lab.wall({}, {.shape = floor, .friction = 0});
        lab.sim.step(40);
        // A chain is laid in both directions.
        EXPECT_EQ(space_of(lab.world()).box2d.GetContactCount(), std::holds_alternative<Chain>(floor) ? 200 : 100);
        EXPECT_EQ(lab.began.size(), 200U);
        EXPECT_THAT(lab.ended, IsEmpty());
    }
}

TEST(Crowds, ABodyWithNothingSolidMovesAndSleepsAsASolidOneDoes) {
    const Body bodies[] = {{.velocity = {300, -200}, .angular_velocity = 3, .mass = 3, .damping = 0.5f},
                           {.velocity = {9, 0}, .damping = 9, .angular_damping = 9, .gravity_scale = 0},
                           {.type = BodyType::kinematic, .velocity = {9000, 1}, .angular_velocity = -2}};
    for (const Body& body : bodies) {
        Lab lab;
        const Entity solid = lab.thing({}, {.shape = Circle{}, .mask = 0}, body);
        const Entity sensor = lab.thing({}, {.shape = Circle{}, .sensor = true}, body);
        for (int tick = 0; tick < 90; ++tick) {
            lab.sim.step();
            ASSERT_EQ(lab.position(sensor), lab.position(solid));
            ASSERT_EQ(lab.rotation(sensor), lab.rotation(solid));
            ASSERT_EQ(lab.body(sensor), lab.body(solid));
        }
    }
}

TEST(Crowds, SensorsOfManyLayersFindJustWhatTheyOverlap) {
    Lab lab{weightless};
    Random random{4};
    std::vector<Entity> all;
    for (int i = 0; i < 150; ++i) {
        const Collider collider{.shape = Circle{10},
                                .sensor = i % 5 != 0,
                                .layers = static_cast<Layers>(random.between(0, 7)),
                                .mask = static_cast<Layers>(random.between(0, 7))};
        const Body body{.type = i % 2 ? BodyType::kinematic : BodyType::fixed, .velocity = random.direction() * 60};
        all.push_back(lab.thing(random.point_in({0, 0, 200, 200}), collider, body));
    }
    for (int tick = 0; tick < 10; ++tick) {
        lab.sim.step();
        std::set<std::pair<Entity, Entity>> told;
        for (const physics::Pair& pair : lab.world().get<Solver>().saved().touching) told.emplace(pair.a, pair.b);
        for (const Entity a : all) {
            std::set<Entity> touched;
            each_touching(lab.world(), a, [&](const Touch& touch) { touched.insert(touch.other); });
            for (const Entity b : all) {
                const float gap = distance(lab.position(a), lab.position(b)) - 20;
                if (a == b || std::abs(gap) < 0.1f) continue;
                const Collider &first = lab.world().get<Collider>(a), &second = lab.world().get<Collider>(b);
                const bool meet = gap < 0 && (first.sensor || second.sensor) && physics::layers_match(first, second);
                ASSERT_EQ(told.contains(std::minmax(a, b)), meet) << "tick " << tick;
                ASSERT_EQ(touched.contains(b), meet) << "tick " << tick;
            }
        }
    }
}

} // namespace
} // namespace reprise::test::lab
