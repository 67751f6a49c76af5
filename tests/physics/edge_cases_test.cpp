// What bare Box2D aborts on, or gets wrong in silence.
#include "physics/lab.hpp"

namespace reprise::test::lab {
namespace {

std::string refusal_of(const Collider& collider, Body body = {}, Vec2 at = {}) {
    Lab lab;
    lab.thing(at, collider, body);
    return lab.refusal();
}

TEST(EdgeCases, APolygonOfTooFewPointsOrNoAreaIsAnError) {
    EXPECT_THAT(refusal_of({Polygon{}}), HasSubstr("a Polygon of 0 points encloses nothing"));
    EXPECT_THAT(refusal_of({Polygon{{{0, 0}, {9, 9}}}}), HasSubstr("a Polygon of 2 points encloses nothing"));
    EXPECT_THAT(refusal_of({Polygon{{{0, 0}, {9, 9}, {20, 20}}}}), HasSubstr("not in line"));
    EXPECT_THAT(refusal_of({Polygon{{{0, 0}, {0.01f, 0}, {0, 0.01f}}}}), HasSubstr("0.32 pixels apart"));
}

TEST(EdgeCases, APolygonThatCrossesItselfIsAnError) {
    EXPECT_THAT(refusal_of({Polygon{{{0, 0}, {20, 20}, {20, 0}, {0, 30}}}}), HasSubstr("must not cross"));
}

TEST(EdgeCases, APolygonOfManySidesKeepsThemAll) {
    Lab lab{weightless};
    const std::vector<Vec2> corners = ring_of(50, 100);
    lab.wall({}, {Polygon{corners}});
    lab.sim.step();
    for (const Vec2 corner : corners) {
        const Vec2 way = rotated(normalized(corner), pi / 50);
        EXPECT_NEAR(cast_ray(lab.world(), way * 200, {}).value().distance, 200 - 100 * std::cos(pi / 50), 0.01f);
    }
}

TEST(EdgeCases, AConcavePolygonKeepsItsHollowWoundEitherWay) {
    Polygon mirrored = cup();
    std::ranges::reverse(mirrored.points);
    for (const Polygon& polygon : {cup(), mirrored}) {
        Lab lab;
        lab.wall({}, {polygon});
        const Entity ball = lab.thing({0, -100}, {Circle{5}});
        lab.sim.step(90);
        EXPECT_NEAR(lab.position(ball).y, -13, skin);
    }
}

TEST(EdgeCases, AJaggedPolygonHoldsJustThePointsInsideIt) {
    Random random{3};
    for (int round = 0; round < 20; ++round) {
        std::vector<Vec2> star = ring_of(random.between(5, 60), 1);
        for (Vec2& point : star) point *= random.uniform(20, 100);
        Lab lab;
        lab.wall({}, {Polygon{star}});
        lab.sim.step();
        for (std::size_t i = 0; i < star.size(); ++i) {
            const Vec2 on_side = lerp(star[i], star[(i + 1) % star.size()], 0.5f);
            for (const float share : {0.3f, 0.95f, 1.05f}) {
                int found = 0;
                each_in_circle(lab.world(), on_side * share, 0, [&](Entity) { ++found; });
                EXPECT_EQ(found, share < 1 ? 1 : 0) << round << " " << i << " " << share;
            }
        }
    }
}

TEST(EdgeCases, AnEmptyShapeIsAnError) {
    EXPECT_THAT(refusal_of({Box{{16, 0}}}), HasSubstr("a side of Box.size is 0; it must be from 0.32 to"));
    EXPECT_THAT(refusal_of({Circle{-1}}), HasSubstr("Circle.radius is -1"));
    EXPECT_THAT(refusal_of({Capsule{{0, 9}}}), HasSubstr("Capsule.size"));
}

TEST(EdgeCases, APositionThatIsNotANumberIsAnErrorThatNamesTheEntity) {
    EXPECT_THAT(refusal_of({}, {}, {not_a_number, 0}), HasSubstr("Transform.position holds (nan, 0)"));
    Lab lab;
    lab.floor();
    const Entity crate = lab.thing({});
    lab.sim.step(3);
    lab.rotation(crate) = not_a_number;
    EXPECT_THAT(lab.refusal(), testing::AllOf(HasSubstr("entity 1"), HasSubstr("Transform.rotation is nan")));
}

TEST(EdgeCases, NegativeDampingIsAnError) {
    EXPECT_THAT(refusal_of({}, {.damping = -1}), HasSubstr("Body.damping is -1"));
    EXPECT_THAT(refusal_of({}, {.angular_damping = -1}), HasSubstr("Body.angular_damping is -1"));
}

TEST(EdgeCases, AVelocityThatIsNotANumberIsAnErrorBeforeItSpreads) {
    Lab lab;
    lab.floor();
    const Entity lower = lab.thing({0, -8}), upper = lab.thing({0, -24});
    lab.sim.step(10);
    lab.body(upper).velocity.x = not_a_number;
    EXPECT_THAT(lab.refusal(), HasSubstr("Body.velocity holds (nan"));
    EXPECT_THAT(lab.position(lower), is_near(Vec2{0, -8}, skin));
}

TEST(EdgeCases, ARayOfNoLengthHitsNothing) {
    Lab lab;
    lab.floor();
    lab.sim.step();
    EXPECT_FALSE(cast_ray(lab.world(), {0, 5}, {0, 5}));
    EXPECT_FALSE(cast_ray(lab.world(), {0, 0}, {1e-30f, 0}));
    EXPECT_THAT(error_of([&] { cast_ray(lab.world(), {}, {not_a_number, 0}); }), HasSubstr("a ray's end"));
}

TEST(EdgeCases, ARayFindsASmallCircleFromFarAway) {
    Lab lab;
    lab.wall({}, {Circle{2}});
    lab.sim.step();
    const RayHit hit = cast_ray(lab.world(), {-100'000, 1}, {50, 1}).value();
    EXPECT_THAT(hit.point, is_near(Vec2{-std::sqrt(3.0f), 1}, 0.02f));
    EXPECT_THAT(hit.normal, is_near(Vec2{-std::sqrt(3.0f), 1} / 2, 0.001f));
    EXPECT_FALSE(cast_ray(lab.world(), {-100'000, 2.1f}, {50, 2.1f}));
}

TEST(EdgeCases, AChainDropsPointsThatAreTooClose) {
    Lab lab;
    lab.wall({}, {Chain{{{-50, 0}, {0, 0}, {0, 0}, {0.01f, 0}, {50, 0}}}});
    const Entity ball = lab.thing({0, -30}, {Circle{5}});
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(ball).y, -5, skin);
    EXPECT_THAT(refusal_of({Chain{{{0, 0}, {0.01f, 0}}}}), HasSubstr("this Chain needs 2 points"));
    EXPECT_THAT(refusal_of({Chain{{{0, 0}, {9, 0}}, true}}), HasSubstr("this Chain needs 3 points"));
}

TEST(EdgeCases, AChainIsSolidFromBothSides) {
    for (const bool loop : {false, true}) {
        Lab lab{weightless};
        lab.wall({}, {Chain{{{-90, 0}, {90, 0}, {0, 200}}, loop}});
        const Entity above = lab.thing({0, -30}, {}, {.velocity = {0, 100}});
        const Entity below = lab.thing({30, 30}, {Circle{8}}, {.velocity = {0, -100}});
        lab.sim.step(60);
        EXPECT_NEAR(lab.position(above).y, -8, skin);
        EXPECT_NEAR(lab.position(below).y, 8, skin);
    }
}

TEST(EdgeCases, AJointToItselfOrWithCrossedLimitsIsAnError) {
    Lab itself, crossed;
    const Entity link = itself.thing({});
    itself.world().add(link, Joint{.base = link});
    EXPECT_THAT(itself.refusal(), HasSubstr("Joint.body and Joint.base are the same entity"));
    crossed.world().add(crossed.thing({}), Joint{.limits = JointLimits{1, -1}});
    EXPECT_THAT(crossed.refusal(), HasSubstr("Joint.limits.high is -1; it must be from 1 to"));
}

TEST(EdgeCases, ADynamicBodyFallsWithNothingSolidToWeigh) {
    Lab lab;
    const Entity bare = lab.world().spawn(Transform{}, Body{}), ghost = lab.thing({100, 0}, {.sensor = true});
    lab.sim.step(60);
    EXPECT_NEAR(lab.body(bare).velocity.y, gravity, 0.1f);
    EXPECT_NEAR(lab.body(ghost).velocity.y, gravity, 0.1f);
    EXPECT_THAT(refusal_of({}, {.mass = 0}), HasSubstr("Body.mass is 0"));
}

TEST(EdgeCases, ABodyKeepsASpeedAboveTwoMetresAStep) {
    Lab lab{weightless};
    const Entity shot = lab.thing({}, {Circle{2}}, {.velocity = {24000, 0}});
    lab.wall({5000, 0}, {Box{{2, 100}}});
    lab.sim.step(10);
    EXPECT_NEAR(lab.position(shot).x, 4000, 1);
    lab.sim.step(10);
    EXPECT_NEAR(lab.position(shot).x, 4997, skin);
}

TEST(EdgeCases, ABoxSlidesOverBoxTilesWithoutCatching) {
    Random random{1};
    for (int run = 0; run < 100; ++run) {
        Lab lab;
        for (int tile = -1; tile < 20; ++tile) lab.wall({16.0f * tile, 8}, {.friction = 0});
        const float speed = random.uniform(20, 280), height = random.uniform(8, 30);
        const Entity crate =
            lab.thing({random.uniform(0, 16), -height / 2 - random.uniform(0, 3)},
                      {Box{{random.uniform(8, 30), height}}}, {.velocity = {speed, 0}, .fixed_rotation = true});
        lab.sim.step(60);
        EXPECT_NEAR(lab.body(crate).velocity.x, speed, 0.1f) << "run " << run;
        EXPECT_NEAR(lab.position(crate).y, -height / 2, skin) << "run " << run;
    }
}

TEST(EdgeCases, ABallSlidesOverBoxTilesWithoutHopping) {
    Lab lab;
    for (int tile = -1; tile < 20; ++tile) lab.wall({16.0f * tile, 8}, {.friction = 0});
    const Entity ball = lab.thing({0, -5}, {Circle{5}}, {.velocity = {130, 0}});
    for (int tick = 0; tick < 120; ++tick) {
        lab.sim.step();
        ASSERT_THAT(lab.body(ball).velocity, is_near(Vec2{130, 0}, 0.5f)) << tick;
    }
}

TEST(EdgeCases, ASensorSeesFixedAndKinematicThingsAndOtherSensors) {
    Lab lab;
    const Entity zone = lab.wall({}, {.shape = Circle{50}, .sensor = true});
    lab.wall({30, 0}, {});
    lab.thing({-30, 0}, {}, {.type = BodyType::kinematic});
    lab.wall({0, 30}, {.sensor = true});
    lab.sim.step(3);
    EXPECT_EQ(lab.begins(zone).size(), 3U);
}

TEST(EdgeCases, ASensorSeesASleeperThatItIsMadeOver) {
    Lab lab;
    lab.floor();
    const Entity sleeper = lab.thing({0, -8});
    lab.sim.step(60);
    ASSERT_TRUE(lab.body(sleeper).asleep);
    const Entity zone = lab.wall({0, -12}, {.sensor = true});
    lab.sim.step();
    EXPECT_EQ(lab.begins(zone).at(0).other, sleeper);
}

TEST(EdgeCases, ASensorSeesAFastBodyCrossItAndAFastSensorSeesAWall) {
    for (const bool flying_sensor : {false, true}) {
        Lab lab{weightless};
        const Entity pane = lab.wall({125, 0}, {.shape = Box{{1, 100}}, .sensor = !flying_sensor});
        lab.thing({}, {.shape = Circle{1}, .sensor = flying_sensor}, {.velocity = {3000, 0}});
        lab.sim.step(10);
        ASSERT_EQ(lab.begins(pane).size(), 1U);
        EXPECT_THAT(lab.begins(pane)[0].point, is_near(Vec2{125, 0}, 1.5f));
        EXPECT_EQ(lab.ends(pane).size(), 1U);
    }
}

TEST(EdgeCases, ASleeperWakesWhenItOrItsSupportIsMoved) {
    Lab lab;
    const Entity ground = lab.floor(), lower = lab.thing({0, -8}), upper = lab.thing({0, -25});
    lab.sim.step(90);
    ASSERT_TRUE(lab.body(upper).asleep);
    lab.position(lower) = {100, -50};
    lab.sim.step(90);
    EXPECT_NEAR(lab.position(lower).y, -8, skin);
    EXPECT_NEAR(lab.position(upper).y, -8, skin);
    ASSERT_TRUE(lab.body(upper).asleep);
    lab.position(ground).y += 40;
    lab.sim.step(60);
    EXPECT_NEAR(lab.position(upper).y, 32, skin);
}

TEST(EdgeCases, ASlowLiftDoesNotFallAsleep) {
    Lab lab;
    const Entity lift = lab.thing({}, {}, {.type = BodyType::kinematic, .velocity = {0.2f, 0}});
    lab.sim.step(300);
    EXPECT_NEAR(lab.position(lift).x, 1, 0.01f);
}

TEST(EdgeCases, InvalidSettingsAndMissingComponentsAreErrors) {
    Lab no_metre{{.pixels_per_meter = 0}}, no_place, no_body;
    no_metre.thing({});
    EXPECT_THAT(no_metre.refusal(), HasSubstr("Physics.pixels_per_meter is 0"));
    no_place.world().spawn(Body{});
    EXPECT_THAT(no_place.refusal(), HasSubstr("a Body needs a Transform"));
    no_body.world().spawn(Transform{}, Joint{});
    EXPECT_THAT(no_body.refusal(), HasSubstr("Joint.body is an entity with no Body or Collider"));
}

TEST(EdgeCases, AHitInSlowMotionDoesNotComeBackAtFullSpeed) {
    Lab lab;
    lab.floor();
    Entity top;
    for (int i = 0; i < 6; ++i) top = lab.thing({0, -8 - 16.3f * static_cast<float>(i)});
    lab.sim.step(20);
    lab.world().clock().scale = 0.02f;
    lab.sim.step();
    lab.world().clock().scale = 1;
    lab.body(top).velocity = {0, 300};
    lab.sim.step(2);
    EXPECT_LT(length(lab.body(top).velocity), 60);
}

TEST(EdgeCases, ABodyStopsAtTheEdgeOfTheRangeSoThatItCanStillBeRestored) {
    Lab lab{weightless};
    const Entity stray = lab.thing({1e9f - 2000, 0}, {}, {.velocity = {30000, 0}});
    lab.sim.step(10);
    EXPECT_NEAR(lab.position(stray).x, 1e9f - 300, 300);
    const std::uint64_t hash = lab.sim.hash();
    lab.sim.restore(lab.sim.snapshot());
    EXPECT_EQ(lab.sim.hash(), hash);
}

// Box2D allows a quarter turn in one step.
TEST(EdgeCases, ASpinThatTheGameSetsIsKept) {
    Lab lab{weightless};
    const Entity top = lab.thing({}, {}, {.angular_velocity = -600});
    lab.sim.step(6);
    EXPECT_NEAR(lab.body(top).angular_velocity, -600, 0.01f);
    EXPECT_NEAR(lab.rotation(top), -60, 0.01f);
}

} // namespace
} // namespace reprise::test::lab
