#include "physics/lab.hpp"

#include <reprise/core/json.hpp>

namespace reprise::test::lab {
namespace {

Entity jointed(Lab& lab, Vec2 at, const Joint& joint, Shape shape = Circle{4}) {
    return lab.world().spawn(Transform{at}, Body{}, Collider{std::move(shape)}, joint);
}

TEST(Joints, RevoluteSwingsAboutItsAnchorWithinItsLimits) {
    Lab lab;
    const Entity free = jointed(lab, {40, 0}, {.anchor = {-40, 0}});
    const Entity stopped = jointed(lab, {540, 0}, {.anchor = {-40, 0}, .limits = JointLimits{-1, 0.5f}}, Box{{80, 4}});
    float leftmost = 40;
    for (int tick = 0; tick < 90; ++tick) {
        lab.sim.step();
        EXPECT_NEAR(length(lab.position(free)), 40, 0.5f);
        leftmost = std::min(leftmost, lab.position(free).x);
    }
    EXPECT_LT(leftmost, -35);
    EXPECT_NEAR(lab.rotation(stopped), 0.5f, 0.04f);
}

TEST(Joints, AMotorCanBeSteeredAndIsOnlySoStrong) {
    Lab lab;
    const Entity fan = jointed(lab, {}, {.motor = JointMotor{2, 1e6f}});
    const float torque_of_weight = 10 * gravity;
    const Entity strong =
        jointed(lab, {100, 0}, {.anchor = {-10, 0}, .motor = JointMotor{0, 1.1f * torque_of_weight}}, Box{{20, 4}});
    const Entity weak =
        jointed(lab, {200, 0}, {.anchor = {-10, 0}, .motor = JointMotor{0, 0.9f * torque_of_weight}}, Box{{20, 4}});
    lab.sim.step(60);
    EXPECT_NEAR(lab.rotation(fan), 2, 0.01f);
    EXPECT_NEAR(lab.rotation(strong), 0, 0.05f);
    EXPECT_GT(lab.rotation(weak), 0.4f);
    lab.world().get<Joint>(fan).motor = JointMotor{-5, 1e6f};
    lab.sim.step();
    EXPECT_NEAR(lab.body(fan).angular_velocity, -5, 0.01f);
}

TEST(Joints, ASlowMotorDoesNotFallAsleepUntilItIsStopped) {
    for (const float clock_scale : {1.0f, 60.0f}) {
        Lab lab{weightless};
        const JointMotor slow{0.02f, 1e6f};
        const Entity hand = jointed(lab, {}, {.motor = slow});
        const Entity wheel = jointed(lab, {100, 0}, {.kind = JointKind::wheel, .motor = slow});
        const Entity piston = jointed(lab, {200, 0}, {.kind = JointKind::prismatic, .motor = JointMotor{0.2f, 1e6f}});
        lab.world().clock().scale = clock_scale;
        lab.sim.step(1 + static_cast<int>(300 / clock_scale));
        EXPECT_NEAR(lab.rotation(hand), 0.1f, 0.001f);
        EXPECT_NEAR(lab.rotation(wheel), 0.1f, 0.001f);
        EXPECT_NEAR(lab.position(piston).y, 1, 0.01f);
        lab.world().get<Joint>(hand).motor = JointMotor{0, 1e6f};
        lab.sim.step(60);
        EXPECT_TRUE(lab.body(hand).asleep);
    }
}

TEST(Joints, PrismaticSlidesAlongItsAxis) {
    Lab lab;
    const Entity bead = jointed(lab, {}, {.kind = JointKind::prismatic, .axis = {3, 4}, .limits = JointLimits{0, 50}});
    const Entity piston = jointed(lab, {200, 0}, {.kind = JointKind::prismatic, .motor = JointMotor{-30, 1e5f}});
    lab.sim.step(60);
    EXPECT_THAT(lab.position(bead), is_near(Vec2{30, 40}, 0.3f));
    EXPECT_THAT(lab.position(piston), is_near(Vec2{200, -30}, 0.3f));
}

TEST(Joints, DistanceIsARodARopeOrASpring) {
    Lab lab;
    const auto hung = [&](float x, Joint joint) {
        joint.kind = JointKind::distance;
        joint.base_anchor = Vec2{x, 0};
        return jointed(lab, {x, 20}, joint);
    };
    const Entity rod = hung(0, {}), long_rod = hung(100, {.length = 35});
    const Entity rope = hung(200, {.limits = JointLimits{0, 60}}), spring = hung(300, {.spring = JointSpring{2, 1}});
    lab.sim.step(180);
    EXPECT_NEAR(lab.position(rod).y, 20, 0.2f);
    EXPECT_NEAR(lab.position(long_rod).y, 35, 0.2f);
    EXPECT_NEAR(lab.position(rope).y, 60, 0.2f);
    EXPECT_NEAR(lab.position(spring).y, 20 + gravity / (4 * pi * 4 * pi), 0.2f);
}

TEST(Joints, WeldHoldsTwoAsOne) {
    Lab lab{weightless};
    const Entity hub = lab.thing({}, {}, {.angular_velocity = 20});
    const Entity arm = jointed(lab, {30, 0}, {.kind = JointKind::weld, .base = hub});
    lab.sim.step(60);
    EXPECT_GT(lab.rotation(hub), 1);
    EXPECT_NEAR(lab.rotation(arm), lab.rotation(hub), 0.01f);
    EXPECT_THAT(lab.position(arm) - lab.position(hub), is_near(rotated({30, 0}, lab.rotation(hub)), 0.2f));
}

TEST(Joints, WheelsCarryAndDriveACart) {
    Lab lab;
    lab.floor();
    const Entity cart = lab.thing({0, -16}, {Box{{48, 8}}});
    for (const float x : {-18.0f, 18.0f}) {
        const Joint axle{.kind = JointKind::wheel, .base = cart, .motor = JointMotor{10, 1e5f}};
        lab.world().get<Collider>(jointed(lab, {x, -8}, axle, Circle{8})).friction = 2;
    }
    lab.sim.step(120);
    EXPECT_NEAR(lab.body(cart).velocity.x, 80, 3);
    EXPECT_NEAR(lab.position(cart).y, -15, 1.5f);
    EXPECT_THAT(lab.begins(cart), IsEmpty());
}

TEST(Joints, LetTheirEndsTouchOnlyIfAsked) {
    for (const bool collide : {false, true}) {
        Lab lab{weightless};
        const Entity base = lab.thing({}), tied = jointed(lab, {10, 0}, {.base = base, .collide = collide});
        lab.sim.step(60);
        EXPECT_EQ(lab.begins(base).size(), collide ? 1U : 0U);
        lab.world().remove<Joint>(tied);
        lab.sim.step(2);
        EXPECT_EQ(lab.begins(base).size(), 1U);
    }
}

TEST(Joints, DoNothingWhileAnEndIsInactiveOrDead) {
    Lab lab;
    const Entity hook = lab.wall({}, {}), lamp = lab.thing({0, 30});
    lab.world().spawn(Joint{.kind = JointKind::distance, .body = lamp, .base = hook});
    lab.sim.step(60);
    lab.world().set_active(hook, false);
    lab.sim.step(10);
    EXPECT_GT(lab.position(lamp).y, 40);
    lab.world().set_active(hook, true);
    lab.sim.step(30);
    EXPECT_NEAR(lab.position(lamp).y, 30, 0.2f);
    lab.world().destroy(hook);
    lab.sim.step(30);
    EXPECT_GT(lab.position(lamp).y, 100);
}

TEST(Joints, BreakOnceUnderTooMuchForce) {
    Lab lab;
    const auto& breaks = lab.sim.log<JointBroke>();
    const Entity lamp = jointed(lab, {}, {.break_force = 1.5f * gravity});
    lab.sim.step(20);
    EXPECT_THAT(breaks, IsEmpty());
    lab.body(lamp).mass = 2;
    lab.sim.step(20);
    ASSERT_EQ(breaks.size(), 1U);
    EXPECT_EQ(breaks[0].to, lamp);
    EXPECT_NEAR(breaks[0].event.force, 2 * gravity, 1);
    EXPECT_FALSE(lab.world().has<Joint>(lamp));
    EXPECT_GT(lab.position(lamp).y, 30);
}

TEST(Joints, RefuseAnOptionThatTheirKindLacks) {
    Lab lab;
    jointed(lab, {}, {.kind = JointKind::weld, .motor = JointMotor{}});
    EXPECT_THAT(lab.refusal(), HasSubstr("Joint.motor is for revolute, prismatic and wheel joints"));
}

/// Each kind with each set of the options that it takes.
std::vector<Joint> every_joint() {
    using enum JointKind;
    std::vector<Joint> joints;
    for (const JointKind kind : {revolute, prismatic, distance, weld, wheel}) {
        for (const int options : {0, 1, 2, 3, 4, 5, 6, 7}) {
            Joint joint{.kind = kind, .anchor = {3, 0}};
            if ((options & 1) != 0 && kind != weld) joint.limits = JointLimits{1, 2};
            if ((options & 2) != 0 && kind != weld && kind != distance) joint.motor = JointMotor{1, 900};
            if ((options & 4) != 0 && kind != revolute && kind != prismatic) joint.spring = JointSpring{};
            if (std::ranges::count(joints, joint) == 0) joints.push_back(joint);
        }
    }
    return joints;
}

// A game may make a body kinematic for a while, to drag it. Box2D then works with a mass of 0.
TEST(Joints, OfEveryKindLeaveBodiesAloneThatAreNotDynamic) {
    for (const Joint& pattern : every_joint()) {
        for (const BodyType type : {BodyType::dynamic, BodyType::kinematic, BodyType::fixed}) {
            Lab lab;
            const Entity dragged = lab.thing({40, 0}, {}, {.type = BodyType::kinematic, .velocity = {60, 0}});
            Joint joint = pattern;
            joint.base = lab.thing({}, {.offset = {2, 0}}, {.type = type, .fixed_rotation = true});
            lab.world().add(dragged, joint);
            ASSERT_EQ(error_of([&] { lab.sim.step(5); }), "no error") << to_json(pattern);
            EXPECT_THAT(lab.position(dragged), is_near(Vec2{45, 0}, 0.01f)) << to_json(pattern);
            if (type != BodyType::dynamic) {
                EXPECT_EQ(lab.position(joint.base), Vec2{});
            }
        }
    }
}

} // namespace
} // namespace reprise::test::lab
