#include "physics/lab.hpp"

namespace reprise::test::lab {
namespace {

/// A hero 10 wide and 16 high, as a box and as a capsule.
struct Platformers : testing::TestWithParam<bool>, Lab {
    void stand_at(Vec2 feet, const Platformer& how = {}) {
        const Shape shape = GetParam() ? Shape{Capsule{{10, 16}}} : Shape{Box{{10, 16}}};
        hero = world().spawn(Transform{feet}, Body{}, Collider{.shape = shape, .offset = {0, -8}}, how);
        sim.step(30);
    }
    Platformer& it() { return world().get<Platformer>(hero); }
    Vec2 feet() { return position(hero); }

    /// Steps, and returns the least y of its feet.
    float top_within(int ticks) {
        float top = feet().y;
        for (int tick = 0; tick < ticks; ++tick) {
            sim.step();
            top = std::min(top, feet().y);
        }
        return top;
    }
    /// Steps, and counts the ticks in the air.
    int airborne_within(int ticks) {
        int count = 0;
        for (int tick = 0; tick < ticks; ++tick) {
            sim.step();
            count += it().ground ? 0 : 1;
        }
        return count;
    }

    Entity hero{};
    const std::vector<Logged<Jumped>>& jumps = sim.log<Jumped>();
    const std::vector<Logged<Landed>>& landings = sim.log<Landed>();
};
INSTANTIATE_TEST_SUITE_P(, Platformers, testing::Bool(),
                         [](const auto& with) { return with.param ? "Capsule" : "Box"; });

TEST_P(Platformers, LandRunAndStop) {
    const Entity ground = floor();
    stand_at({0, -20});
    EXPECT_EQ(it().ground, ground);
    ASSERT_EQ(landings.size(), 1U);
    EXPECT_NEAR(landings[0].event.speed, std::sqrt(2 * gravity * 20), 25);
    it().move = -1;
    sim.step(3);
    EXPECT_NEAR(body(hero).velocity.x, -45, 0.1f);
    EXPECT_EQ(airborne_within(30), 0);
    EXPECT_NEAR(body(hero).velocity.x, -90, 0.1f);
    it().move = 0;
    sim.step(6);
    EXPECT_NEAR(body(hero).velocity.x, 0, 0.1f);
    EXPECT_NEAR(feet().y, 0, skin);
}

TEST_P(Platformers, JumpTheirHeightOnceForEachPressAndLessForATap) {
    floor();
    stand_at({});
    it().jump = true;
    EXPECT_NEAR(top_within(120), -40, 1);
    EXPECT_EQ(jumps.size(), 1U);
    it().jump = false;
    sim.step();
    it().jump = true;
    sim.step();
    it().jump = false;
    EXPECT_NEAR(top_within(60), -10, 2);
    EXPECT_EQ(jumps.size(), 2U);
    EXPECT_EQ(landings.size(), 3U);
}

TEST_P(Platformers, HaveSixTicksOfCoyoteTime) {
    wall({-50, 8}, {Box{{100, 16}}});
    stand_at({-20, 0}, {.move = 0});
    it().move = 1;
    while (it().ground) sim.step();
    const Snapshot off_the_edge = sim.snapshot();
    for (const int wait : {6, 5}) {
        sim.restore(off_the_edge);
        sim.step(wait);
        it().jump = true;
        sim.step();
        EXPECT_EQ(jumps.size(), wait == 5 ? 1U : 0U);
    }
    it().jump = false;
    sim.step();
    it().jump = true;
    sim.step();
    EXPECT_EQ(jumps.size(), 1U);
}

TEST_P(Platformers, BufferAJumpForSixTicks) {
    floor();
    stand_at({0, -200});
    const Snapshot falling = sim.snapshot();
    int to_land = 0;
    for (; !it().ground; ++to_land) sim.step();
    for (const int early : {7, 6}) {
        sim.restore(falling);
        sim.step(to_land - early);
        it().jump = true;
        sim.step(10);
        EXPECT_EQ(jumps.size(), early == 6 ? 1U : 0U);
    }
}

TEST_P(Platformers, FallNoFasterThanTheirLimit) {
    stand_at({}, {.fall_speed = 200});
    EXPECT_NEAR(body(hero).velocity.y, 200, 0.1f);
    EXPECT_FALSE(it().ground);
}

TEST_P(Platformers, StayOnTheGroundOverHillsInBothDirections) {
    wall({}, {Chain{{{-99, 0}, {32, 0}, {64, -32}, {96, 0}, {128, -16}, {160, -16}, {192, 16}, {900, 16}}}});
    stand_at({}, {.speed = 150});
    it().move = 1;
    EXPECT_EQ(airborne_within(120), 0);
    EXPECT_GT(feet().x, 230);
    it().move = -1;
    EXPECT_EQ(airborne_within(130), 0);
    EXPECT_LT(feet().x, 25);
}

TEST_P(Platformers, NeitherSlideNorSkidOnASlope) {
    for (const int substeps : {1, 4}) {
        world().get<Physics>().substeps = substeps;
        const float x = 500.0f * static_cast<float>(substeps);
        wall({x, 0}, {Polygon{{{-100, 100}, {100, -100}, {100, 100}}}});
        stand_at({x, -60});
        EXPECT_NEAR(feet().x, x, 3);
        EXPECT_THAT(it().ground_normal, is_near(normalized({-1, -1}), 0.001f));
        const Vec2 landed = feet();
        sim.step(300);
        EXPECT_THAT(feet(), is_near(landed, 0.3f));
    }
}

TEST_P(Platformers, TakeASteepSlopeForAWall) {
    wall({}, {Chain{{{-99, 0}, {30, 0}, {80, -90}}}});
    stand_at({});
    it().move = 1;
    EXPECT_GT(top_within(120), -3);
    EXPECT_EQ(airborne_within(30), 0);
    EXPECT_EQ(it().wall, 1);
}

TEST_P(Platformers, NeverComeToRestWithoutGround) {
    wall({}, {Chain{{{-99, 0}, {0, 0}, {0, 900}}}});
    wall({-50, 1008}, {Box{{100, 16}}});
    for (const float y : {0.0f, 1000.0f}) {
        for (int tenths = 0; tenths < 60; ++tenths) {
            stand_at({static_cast<float>(tenths) / 10, y - 1});
            EXPECT_TRUE(it().ground || body(hero).velocity.y > 0) << tenths;
            if (tenths <= 30) {
                EXPECT_NEAR(feet().x, static_cast<float>(tenths) / 10, 0.5f);
            }
            world().destroy(hero);
        }
    }
}

TEST_P(Platformers, WalkUpALowStepButNotAHighOne) {
    wall({}, {Chain{{{-99, 0}, {20, 0}, {20, -3}, {40, -3}, {40, -9}, {99, -9}}}});
    stand_at({});
    it().move = 1;
    EXPECT_EQ(airborne_within(60), 0);
    EXPECT_THAT(feet(), is_near(Vec2{35, -3}, 1));
}

TEST_P(Platformers, RunOverTilesAndSlideDownAWallOfThem) {
    for (int tile = -1; tile < 10; ++tile) wall({16.0f * tile, 8}, {});
    for (int tile = 0; tile < 6; ++tile) wall({160, -16.0f * tile}, {});
    stand_at({});
    it().move = 1;
    sim.step(6);
    for (int tick = 0; tick < 80; ++tick) {
        sim.step();
        ASSERT_NEAR(body(hero).velocity.x, 90, 3) << tick;
    }
    sim.step(30);
    it().jump = true;
    EXPECT_NEAR(top_within(45), -40, 1);
    EXPECT_THAT(feet(), is_near(Vec2{147, 0}, 1));
}

TEST_P(Platformers, JumpUpThroughAOneWayPlatformAndDropBack) {
    floor();
    const Entity shelf = wall({0, -30}, {.shape = Box{{64, 4}}, .one_way = true});
    stand_at({});
    it().jump = true;
    sim.step(60);
    EXPECT_EQ(it().ground, shelf);
    EXPECT_EQ(landings.size(), 2U);
    it().drop = true;
    sim.step();
    it().drop = false;
    sim.step(40);
    EXPECT_NEAR(feet().y, 0, skin);
}

TEST_P(Platformers, AreNotLiftedOntoAPlankThatIsOutOfReach) {
    floor();
    stand_at({});
    const Snapshot standing = sim.snapshot();
    for (const Shape& shape : {Shape{Box{{64, 4}}}, Shape{Chain{{{-32, -2}, {32, -2}}}}}) {
        // Right under it, and under its very end.
        for (const float x : {0.0f, 36.0f}) {
            for (int top = 36; top < 60; ++top) {
                sim.restore(standing);
                const Entity plank = wall({x, 2 - static_cast<float>(top)}, {.shape = shape, .one_way = true});
                it().jump = true;
                const float highest = top_within(60);
                if (top > 42) {
                    EXPECT_NEAR(highest, -40, 1) << top;
                    EXPECT_NEAR(feet().y, 0, skin) << top;
                } else if (top <= 40 && x == 0) {
                    EXPECT_EQ(it().ground, plank) << top;
                }
            }
        }
    }
}

TEST_P(Platformers, RunOntoAPlankAcrossANarrowGap) {
    wall({-50, 8}, {Box{{100, 16}}});
    for (int gap = 2; gap <= 8; ++gap) {
        const Entity plank = wall({50.0f + gap, 3}, {.shape = Box{{100, 6}}, .one_way = true});
        for (int tenths = 0; tenths < 15; ++tenths) {
            stand_at({-20 - static_cast<float>(tenths) / 10, 0});
            it().move = 1;
            sim.step(40);
            EXPECT_EQ(it().ground, plank) << gap << " " << tenths;
            world().destroy(hero);
        }
        world().destroy(plank);
    }
}

TEST_P(Platformers, DropWithOneTapThroughAPlankThatWasRising) {
    const Entity plank = thing({0, 2}, {.shape = Box{{32, 4}}, .one_way = true}, {.type = BodyType::kinematic});
    stand_at({});
    body(plank).velocity.y = -80;
    sim.step(5);
    body(plank).velocity.y = 0;
    it().drop = true;
    sim.step();
    it().drop = false;
    sim.step(40);
    EXPECT_GT(feet().y, 50);
}

TEST_P(Platformers, RideAPlatformThatTurnsSharply) {
    const Entity lift = thing({0, 4}, {.shape = Box{{32, 8}}, .one_way = true}, {.type = BodyType::kinematic});
    stand_at({});
    for (const Vec2 move : {Vec2{2, 0}, Vec2{-2, -2}, Vec2{0, 2}, Vec2{1, -1}, Vec2{}}) {
        for (int tick = 0; tick < 30; ++tick) {
            position(lift) += move;
            ASSERT_EQ(airborne_within(1), 0);
            ASSERT_THAT(feet() - position(lift), is_near(Vec2{0, -4}, 1));
        }
    }
    body(lift).velocity = {70, 0};
    sim.step(5);
    it().jump = true;
    sim.step(60);
    EXPECT_THAT(feet() - position(lift), is_near(Vec2{0, -4}, 1));
}

TEST_P(Platformers, WeighDownARopeBridgeAndCrossIt) {
    world().get<Physics>().substeps = 2;
    wall({-50, 8}, {Box{{100, 16}}});
    const Entity far_side = wall({146, 8}, {Box{{100, 16}}});
    Entity last{}, middle{};
    for (int i = 0; i < 8; ++i) {
        last = world().spawn(Transform{{6 + 12.0f * i, 2}}, Body{.mass = 0.3f, .damping = 2},
                             Collider{Box{{12, 4}}, {}, 0, false, true}, Joint{.base = last, .anchor = {-6, 0}});
        if (i == 4) middle = last;
    }
    world().spawn(Joint{.body = last, .anchor = {6, 0}, .base_anchor = Vec2{95, 2}});
    stand_at({-20, 0});
    sim.step(120);
    const float unladen = position(middle).y;
    it().move = 1;
    EXPECT_LE(airborne_within(50), 2);
    it().move = 0;
    sim.step(90);
    EXPECT_GT(position(middle).y, unladen + 0.5f);
    it().move = 1;
    sim.step(60);
    EXPECT_EQ(it().ground, far_side);
}

TEST_P(Platformers, PushACrateAndCanBeThrown) {
    floor();
    const Entity crate = thing({30, -8});
    stand_at({});
    it().move = 1;
    sim.step(90);
    EXPECT_GT(position(crate).x, 60);
    it().move = 0;
    body(hero).velocity = {0, -std::sqrt(2 * gravity * 80)};
    EXPECT_NEAR(top_within(60), -80, 4);
}

TEST_P(Platformers, FlyAsHighAsTheyAreThrownInMidJumpThoughTheButtonIsLetGo) {
    floor();
    stand_at({});
    it().jump = true;
    sim.step(8);
    const float thrown_from = feet().y;
    body(hero).velocity.y = -std::sqrt(2 * gravity * 80);
    it().jump = false;
    EXPECT_NEAR(top_within(60), thrown_from - 80, 4);
}

TEST_P(Platformers, RefuseWhatCannotWork) {
    stand_at({});
    it().steepest_slope = 50;
    EXPECT_THAT(refusal(), HasSubstr("Platformer.steepest_slope is 50"));
    Lab bodiless;
    bodiless.world().spawn(Transform{}, Platformer{});
    EXPECT_THAT(bodiless.refusal(), HasSubstr("a Platformer needs a dynamic Body and a Collider"));
}

} // namespace
} // namespace reprise::test::lab
