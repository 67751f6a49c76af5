#include "physics/lab.hpp"
#include "support/allocations.hpp"

#include <reprise/components/teleported.hpp>

namespace reprise::test::lab {
namespace {

TEST(Bodies, FallByTheirScenesGravityTimesTheirScale) {
    Lab lab;
    const Entity stone = lab.thing({0, 0}), feather = lab.thing({100, 0}, {}, {.gravity_scale = 0.5f});
    lab.sim.step(60);
    EXPECT_NEAR(lab.body(stone).velocity.y, gravity, 0.1f);
    EXPECT_NEAR(lab.position(stone).y, gravity / 2 * 61 / 60, 0.1f);
    EXPECT_NEAR(lab.body(feather).velocity.y, gravity / 2, 0.1f);
}

TEST(Bodies, MoveAlikeInPixelsWhateverAMetreIs) {
    for (const float pixels_per_meter : {16.0f, 100.0f}) {
        Lab lab{{.gravity = {0, 100}, .pixels_per_meter = pixels_per_meter}};
        const Entity stone = lab.thing({}, {}, {.velocity = {60, 0}});
        lab.sim.step(60);
        EXPECT_THAT(lab.position(stone), is_near(Vec2{60, 50.83f}, 0.02f));
    }
}

TEST(Bodies, FollowSettingsThatChange) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({0, -8});
    lab.sim.step(60);
    ASSERT_TRUE(lab.body(crate).asleep);
    lab.world().get<Physics>().pixels_per_meter = 40;
    lab.sim.step(10);
    EXPECT_NEAR(lab.position(crate).y, -8, skin);
    EXPECT_THAT(lab.ends(crate), IsEmpty());
    lab.world().get<Physics>().gravity = {0, -gravity};
    lab.sim.step(30);
    EXPECT_LT(lab.position(crate).y, -100);
}

TEST(Bodies, BelongToOneSceneAndStopWhileItIsCovered) {
    Lab lab;
    const Entity below = lab.thing({});
    lab.world().push(Overlay{});
    lab.sim.step();
    const Vec2 frozen = lab.position(below);
    const Entity above = lab.thing(frozen, {}, {.velocity = {60, 0}});
    lab.sim.step(30);
    EXPECT_EQ(lab.position(below), frozen);
    EXPECT_THAT(lab.position(above), is_near(frozen + Vec2{30, 0}, 0.01f));
    EXPECT_THAT(lab.began, IsEmpty());
}

TEST(Bodies, KeepTheirScenesPace) {
    Lab lab{weightless};
    const Entity stone = lab.thing({}, {}, {.velocity = {60, 0}});
    for (const float scale : {0.0f, 0.5f, 8.0f}) {
        lab.world().clock().scale = scale;
        lab.sim.step();
        const float start = lab.position(stone).x;
        lab.sim.step(10);
        EXPECT_NEAR(lab.position(stone).x - start, 10 * scale, 0.01f);
    }
}

TEST(Bodies, TakeAForceForOneTickAndAnImpulseAtOnce) {
    Lab lab{weightless};
    const Entity stone = lab.thing({}, {}, {.mass = 2});
    lab.body(stone).apply_force({1200, 0});
    lab.sim.step(5);
    EXPECT_THAT(lab.body(stone).velocity, is_near(Vec2{10, 0}, 0.001f));
    lab.body(stone).apply_impulse({0, 40});
    EXPECT_THAT(lab.body(stone).velocity, is_near(Vec2{10, 20}, 0.001f));
}

TEST(Bodies, SpinFromAnImpulseOffCentreUnlessTheirRotationIsFixed) {
    Lab lab{weightless};
    const Entity disc = lab.thing({}, {Circle{10}}, {.mass = 2});
    const Entity upright = lab.thing({100, 0}, {Circle{10}}, {.fixed_rotation = true});
    for (const Entity entity : {disc, upright}) lab.body(entity).apply_impulse({0, 30}, {10, 0});
    lab.sim.step(60);
    const float inertia = 2 * 10 * 10 / 2.0f;
    EXPECT_NEAR(lab.body(disc).angular_velocity, 30 * 10 / inertia, 0.001f);
    EXPECT_NEAR(lab.rotation(disc), 3, 0.01f);
    EXPECT_EQ(lab.rotation(upright), 0);
}

TEST(Bodies, SlowDownByTheirDamping) {
    Lab lab{weightless};
    const Entity stone =
        lab.thing({}, {}, {.velocity = {100, 0}, .angular_velocity = 10, .damping = 1, .angular_damping = 2});
    lab.sim.step(60);
    EXPECT_NEAR(lab.body(stone).velocity.x, 100 * std::exp(-1.0f), 0.5f);
    EXPECT_NEAR(lab.body(stone).angular_velocity, 10 * std::exp(-2.0f), 0.1f);
}

TEST(Bodies, OfEachShapeRestOnAFloor) {
    Lab lab;
    lab.floor();
    const std::pair<Entity, float> heights[] = {
        {lab.thing({0, -50}, {Box{{20, 10}}}), 5},
        {lab.thing({100, -50}, {Circle{7}}), 7},
        {lab.thing({200, -50}, {Capsule{{10, 30}}}, {.fixed_rotation = true}), 15},
        {lab.thing({300, -50}, {Capsule{{30, 12}}}), 6},
        {lab.thing({400, -50}, {cup()}), 0},
        {lab.thing({500, -50}, {.shape = Box{{10, 40}}, .offset = {0, 20}, .rotation = pi / 2}), 25}};
    lab.sim.step(120);
    for (const auto& [entity, height] : heights) {
        EXPECT_NEAR(lab.position(entity).y, -height, skin) << lab.position(entity).x;
        EXPECT_TRUE(lab.body(entity).asleep);
    }
}

TEST(Bodies, BounceAndSlideAsTheirCollidersSay) {
    Lab lab;
    lab.floor();
    const Entity ball = lab.thing({-500, -58}, {.shape = Circle{8}, .bounce = 0.5f});
    const Entity puck = lab.thing({0, -8.4f}, {.friction = 0}, {.velocity = {90, 0}});
    const Entity crate = lab.thing({500, -8.4f}, {}, {.velocity = {90, 0}});
    while (lab.begins(ball).empty()) lab.sim.step();
    EXPECT_NEAR(lab.body(ball).velocity.y, -150, 10);
    lab.sim.step(60);
    EXPECT_NEAR(lab.body(puck).velocity.x, 90, 0.01f);
    EXPECT_NEAR(lab.position(crate).x - 500, 90 * 90 / (2 * 0.3f * gravity), 1.5f);
}

TEST(Bodies, BounceHoweverSlowlyWhereThereIsNoGravity) {
    for (const bool weightless_from_the_start : {false, true}) {
        Lab lab{weightless_from_the_start ? weightless : Physics{.gravity = {0, gravity}}};
        lab.floor();
        const Entity ball =
            lab.thing({0, -9}, {.shape = Circle{8}, .bounce = 0.8f}, {.velocity = {0, 10}, .gravity_scale = 0});
        lab.sim.step();
        lab.world().get<Physics>().gravity = {};
        lab.sim.step(30);
        EXPECT_NEAR(lab.body(ball).velocity.y, -8, 0.01f);
    }
}

TEST(Bodies, ThatAreKinematicCarryWhatRidesOnThem) {
    for (const bool by_transform : {false, true}) {
        Lab lab;
        const Entity lift = lab.thing({}, {.shape = Box{{64, 8}}, .friction = 5}, {.type = BodyType::kinematic});
        const Entity rider = lab.thing({0, -12.4f});
        lab.sim.step(60);
        if (!by_transform) lab.body(lift).velocity = {30, -30};
        for (int tick = 0; tick < 120; ++tick) {
            if (by_transform) lab.position(lift) += {0.5f, -0.5f};
            lab.sim.step();
        }
        EXPECT_THAT(lab.position(lift), is_near(Vec2{60, -60}, 0.01f));
        EXPECT_THAT(lab.position(rider), is_near(Vec2{60, -72.4f}, 1));
    }
}

TEST(Bodies, TeleportWithoutMeetingAnythingOnTheWay) {
    Lab lab{weightless};
    const auto& jumps = lab.sim.log<Teleported>();
    const Entity door = lab.thing({}, {}, {.type = BodyType::kinematic, .velocity = {0, 5}});
    const Entity bystander = lab.thing({24, 0});
    lab.wall({24, 0}, {.shape = Circle{2}, .sensor = true});
    lab.sim.step();
    teleport(lab.world(), door, {48, 0});
    lab.sim.step(2);
    EXPECT_EQ(lab.position(door), (Vec2{48, 0}));
    EXPECT_EQ(lab.position(bystander), (Vec2{24, 0}));
    EXPECT_THAT(lab.begins(door), IsEmpty());
    EXPECT_EQ(Lab::heard_by(door, jumps).size(), 1U);
}

TEST(Bodies, ThatAreBulletsHitEvenAThinDynamicBody) {
    for (const bool bullet : {false, true}) {
        Lab lab{weightless};
        const Entity pane = lab.thing({125, 0}, {Box{{2, 100}}}, {.mass = 1000});
        lab.thing({}, {Circle{1}}, {.velocity = {3000, 0}, .bullet = bullet});
        lab.sim.step(10);
        EXPECT_EQ(lab.begins(pane).size(), bullet ? 1U : 0U);
    }
}

TEST(Bodies, PassThroughAThinWallOnlyIfTheSceneIsNotContinuous) {
    for (const bool continuous : {false, true}) {
        Lab lab{{.continuous = continuous}};
        lab.wall({125, 0}, {Box{{2, 100}}});
        const Entity shot = lab.thing({}, {Circle{1}}, {.velocity = {3000, 0}});
        lab.sim.step(10);
        EXPECT_NEAR(lab.position(shot).x, continuous ? 123 : 500, skin);
    }
}

TEST(Bodies, StandStillAndStopNothingWhileInactive) {
    Lab lab;
    const Entity shelf = lab.floor(), crate = lab.thing({0, -8}), stone = lab.thing({500, -500});
    lab.sim.step(40);
    lab.world().set_active(stone, false);
    lab.world().set_active(shelf, false);
    const Vec2 hanging = lab.position(stone), velocity = lab.body(stone).velocity;
    lab.sim.step(30);
    EXPECT_GT(lab.position(crate).y, 50);
    EXPECT_EQ(lab.position(stone), hanging);
    lab.world().set_active(stone, true);
    lab.sim.step();
    EXPECT_NEAR(lab.body(stone).velocity.y, velocity.y + gravity / 60, 0.01f);
}

TEST(Bodies, FollowChangesOfTypeShapeAndComponents) {
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({0, -100}, {}, {.type = BodyType::fixed});
    lab.sim.step(10);
    EXPECT_EQ(lab.position(crate).y, -100);
    lab.body(crate).type = BodyType::dynamic;
    lab.sim.step(90);
    EXPECT_NEAR(lab.position(crate).y, -8, skin);
    lab.world().get<Collider>(crate).shape = Circle{12};
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(crate).y, -12, skin);
    lab.world().remove<Collider>(crate);
    lab.sim.step(30);
    EXPECT_GT(lab.position(crate).y, 50);
}

TEST(Bodies, MoveToAnotherSceneWithTheirEntity) {
    Lab lab;
    const Entity ground = lab.floor(), crate = lab.thing({0, -8});
    lab.sim.step(10);
    lab.world().move(crate, lab.world().game_wide());
    lab.body(crate).velocity = {0, 60};
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(crate).y, 52, skin);
    EXPECT_EQ(lab.ends(ground).size(), 1U);
}

TEST(Bodies, CostNoAllocationOnASteadyTick) {
    Simulation sim{Lab::rulebook({.gravity = {0, gravity}}, [](Rules&) {})};
    sim.start();
    World& world = sim.world();
    world.spawn(Transform{}, Collider{Chain{ring_of(12, 100), true}});
    world.spawn(Transform{}, Collider{.shape = Circle{40}, .sensor = true});
    world.spawn(Transform{{0, 70}}, Body{}, Collider{}, Platformer{.move = 1});
    for (int i = 0; i < 8; ++i) {
        world.spawn(Transform{from_angle(static_cast<float>(i)) * 50}, Body{},
                    Collider{.shape = Circle{5}, .bounce = 1});
    }
    sim.step(1500);
    EXPECT_EQ(allocations_in([&] { sim.step(30); }), 0);
}

} // namespace
} // namespace reprise::test::lab
