#include <reprise/components/text.hpp>
#include <reprise/sprite/tween.hpp>

#include "sprite/stage.hpp"

#include <cmath>

namespace reprise::test::tweens {

constexpr float tick = 1.0f / 60;

/// Where x is after each tick of a tween from 0 to 12, and -1 for each `TweenEnded`.
std::vector<long> path_of(const TweenOptions& options, int ticks) {
    TestWorld stage;
    std::vector<long> path;
    const Observation ends =
        stage.sim.observe<TweenEnded>([&](const World&, const TweenEnded&) { path.push_back(-1); });
    const auto dot = stage.world().spawn(Transform{});
    tween(stage.world(), dot, stage.world().get(dot).position.x, 12, options);
    for (int i = 0; i < ticks; ++i) {
        stage.sim.step();
        path.push_back(std::lround(stage.world().get(dot).position.x));
    }
    return path;
}

TEST(Tween, FollowsItsOptions) {
    using Path = std::vector<long>;
    constexpr Ease linear = Ease::linear;
    EXPECT_EQ(path_of({3 * tick, linear}, 4), (Path{4, 8, -1, 12, 12}));
    EXPECT_EQ(path_of({2 * tick, Ease::in_quad}, 2), (Path{3, -1, 12}));
    EXPECT_EQ(path_of({.seconds = 2 * tick, .ease = linear, .delay = 2 * tick}, 4), (Path{0, 0, 6, -1, 12}));
    EXPECT_EQ(path_of({.seconds = 2 * tick, .ease = linear, .repeats = 1}, 4), (Path{6, 0, 6, -1, 12}));
    EXPECT_EQ(path_of({.seconds = 2 * tick, .ease = linear, .ping_pong = true}, 5), (Path{6, 12, 6, -1, 0, 0}));
    EXPECT_EQ(path_of({.seconds = tick, .repeats = TweenOptions::forever, .ping_pong = true}, 5),
              (Path{12, 0, 12, 0, 12}));
    EXPECT_EQ(path_of({.seconds = 0}, 1), (Path{-1, 12}));
}

TEST(Tween, MovesNestedFieldsOfAnyKindSideBySideAndSurvivesASnapshot) {
    TestWorld stage;
    World& world = stage.world();
    const Entity label = world.spawn(Transform{}, Text{"12"}, Sprite{});
    const TweenOptions options{1, Ease::linear};
    tween(world, label, world.get<Transform>(label).position, {10, -20}, options);
    tween(world, label, world.get<Text>(label).style.color, {55, 255, 255, 55}, options);
    const auto last = tween(world, label, world.get<Sprite>(label).effect.values[2], 8, options);
    EXPECT_EQ(world.get(last).field.view(), "effect.values.2");
    stage.sim.step(10);

    TestWorld other;
    other.sim.restore(stage.sim.snapshot());
    other.sim.step(20);
    EXPECT_THAT(other.world().get<Transform>(label).position, is_near_point(Vec2{5, -10}));
    EXPECT_EQ(other.world().get<Text>(label).style.color, (Color{155, 255, 255, 155}));
    EXPECT_NEAR(other.world().get<Sprite>(label).effect.values[2], 4, 0.001);
}

TEST(Tween, TakesAFieldOverOnlyWhenItBegins) {
    TestWorld stage;
    World& world = stage.world();
    const auto dot = world.spawn(Transform{});
    tween(world, dot, world.get(dot).rotation, 60, {1, Ease::linear});
    tween(world, dot, world.get(dot).rotation, 0, {.seconds = 0.1f, .ease = Ease::linear, .delay = 0.5f});
    stage.sim.step(30);
    EXPECT_NEAR(world.get(dot).rotation, 30, 0.001);
    stage.sim.step(10);
    EXPECT_EQ(world.get(dot).rotation, 0);
    EXPECT_EQ(world.count<Tween>(), 0);
}

TEST(Tween, OfTwoThatBeginTogetherOnOneFieldTheLaterStays) {
    TestWorld stage;
    World& world = stage.world();
    const auto one = world.spawn(Transform{}), two = world.spawn(Transform{});
    const auto outrun = tween(world, one, world.get(one).rotation, 1);
    tween(world, two, world.get(two).rotation, 2);
    tween(world, one, world.get(one).position.x, 3);
    tween(world, one, world.get(one).rotation, 4, {.seconds = 0.1f});
    stage.sim.step();
    EXPECT_FALSE(world.alive(outrun));
    stage.sim.step(30);
    EXPECT_EQ(world.get(two).rotation, 2);
    EXPECT_EQ(world.get(one).position.x, 3);
    EXPECT_EQ(world.get(one).rotation, 4);
}

TEST(Tween, WaitsForAnInactiveEntityAndGoesWithADeadOne) {
    TestWorld stage;
    World& world = stage.world();
    const auto dot = world.spawn(Transform{});
    tween(world, dot, world.get(dot).rotation, 1, {.seconds = tick, .then_destroy = true});
    tween(world, dot, world.get(dot).scale, {2, 2});
    world.set_active(dot, false);
    stage.sim.step(5);
    EXPECT_EQ(world.get(dot).rotation, 0);
    world.set_active(dot, true);
    stage.sim.step(2);
    EXPECT_FALSE(world.alive(dot));
    EXPECT_EQ(world.count<Tween>(), 0);
}

TEST(Tween, RefusesACopyOfAField) {
    TestWorld stage;
    const auto dot = stage.world().spawn(Transform{});
    Transform copy = stage.world().get(dot);
    EXPECT_THAT(error_of([&] { tween(stage.world(), dot, copy.rotation, 1); }), testing::HasSubstr("not a copy"));
}

TEST(Ease, EveryCurveRunsFromZeroToOneWithoutAJump) {
    for (int index = 0; index <= static_cast<int>(Ease::in_out_bounce); ++index) {
        const auto ease = static_cast<Ease>(index);
        EXPECT_EQ(eased(ease, -1), 0);
        EXPECT_EQ(eased(ease, 1), 1);
        float largest_step = 0;
        for (int i = 0; i < 1000; ++i)
            largest_step = std::max(largest_step, std::abs(eased(ease, (i + 1) / 1000.0f) - eased(ease, i / 1000.0f)));
        EXPECT_LT(largest_step, 0.02f) << index;
    }
}

TEST(Ease, CurvesHaveTheShapesThatTheirNamesPromise) {
    EXPECT_FLOAT_EQ(eased(Ease::out_cubic, 0.5f), 0.875f);
    EXPECT_FLOAT_EQ(eased(Ease::in_out_quad, 0.25f), 0.125f);
    EXPECT_LT(eased(Ease::in_back, 0.3f), 0);
    EXPECT_GT(eased(Ease::out_elastic, 0.15f), 1.2f);
    EXPECT_FLOAT_EQ(eased(Ease::out_bounce, 1 / 2.75f), 1);
    EXPECT_FLOAT_EQ(eased(Ease::out_bounce, 1.5f / 2.75f), 0.75f);
}

struct Equalizer {
    std::array<Vec2, 12> bars{};
};

TEST(Tween, TakesOverOnlyItsOwnItemOfAnArray) {
    TestWorld stage;
    World& world = stage.world();
    const auto entity = world.spawn(Equalizer{});
    for (Vec2& bar : world.get(entity).bars) tween(world, entity, bar.y, 1, {.seconds = 4 * tick});
    stage.sim.step();
    for (const float to : {2.0f, 3.0f}) {
        for (const int bar : {11, 1}) tween(world, entity, world.get(entity).bars[bar].y, to, {.seconds = 2 * tick});
    }
    stage.sim.step();
    EXPECT_EQ(world.count<Tween>(), 12);
    stage.sim.step(2);
    for (int bar = 0; bar < 12; ++bar)
        EXPECT_EQ(world.get(entity).bars[bar], (Vec2{0, bar == 1 || bar == 11 ? 3.0f : 1.0f})) << bar;
}

} // namespace reprise::test::tweens
