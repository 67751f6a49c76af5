#include <reprise/components/camera.hpp>
#include <reprise/components/teleported.hpp>
#include <reprise/sprite/fade.hpp>
#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/particles.hpp>

#include "sprite/stage.hpp"

#include <cmath>

namespace reprise::test::motion {

using testing::HasSubstr;

TEST(Parent, CarriesGrandchildrenWithinTheTickWhateverTheirOrder) {
    TestWorld stage;
    World& world = stage.world();
    const auto hand = world.spawn(Parent{.local = {{1, 0}}});
    const auto body = world.spawn(Transform{{100, 50}, pi / 2, {2, 2}});
    world.get(hand).entity = world.spawn(Parent{body, {{10, 0}, pi / 2}}, Transform{});
    stage.sim.step();
    EXPECT_THAT(world.get<Transform>(hand).position, is_near_point(Vec2{98, 70}));
    EXPECT_FLOAT_EQ(world.get<Transform>(hand).rotation, pi);
    EXPECT_EQ(world.get<Transform>(hand).scale, (Vec2{2, 2}));

    world.destroy(body);
    stage.sim.step();
    EXPECT_EQ(world.count<Parent>(), 0);
}

TEST(Parent, AMirroredOneMirrorsItsChildsTurn) {
    const Transform child = combined({.scale = {-1, 1}}, {{8, 2}, 0.5f});
    EXPECT_EQ(child.position, (Vec2{-8, 2}));
    EXPECT_EQ(child.rotation, -0.5f);
}

TEST(Parent, ACircleIsAnError) {
    TestWorld stage;
    const auto first = stage.world().spawn(Parent{}, Transform{});
    const Entity second = stage.world().spawn(Parent{first}, Transform{});
    stage.world().get(first).entity = second;
    EXPECT_THAT(error_of([&] { stage.sim.step(); }), HasSubstr("is its own ancestor"));
}

/// Where a camera is after its target has moved from the origin to `to`, and `ticks` have passed.
Vec2 center_after(Camera camera, Vec2 to, int ticks = 1, bool teleports = false) {
    TestWorld stage;
    const auto target = stage.world().spawn(Transform{});
    camera.follow = target;
    const auto follower = stage.world().spawn(camera);
    stage.sim.step();
    stage.world().get(target).position = to;
    if (teleports) stage.world().send(Teleported{}, {.to = target});
    stage.sim.step(ticks);
    return stage.world().get(follower).center;
}

TEST(Camera, FollowsWithLagOffsetAndDeadZone) {
    EXPECT_EQ(center_after({.offset = {0, -8}}, {30, 40}), (Vec2{30, 32}));
    EXPECT_THAT(center_after({.center = {999, 999}, .lag = 0.5f}, {100, 0}, 30), is_near_point(Vec2{63.212f, 0}));
    EXPECT_EQ(center_after({.dead_zone = {20, 20}}, {9, -25}), (Vec2{0, -15}));
    EXPECT_EQ(center_after({.lag = 5}, {700, 0}, 1, true), (Vec2{700, 0}));
}

TEST(Camera, StaysWithinItsBoundsAndCentersSmallOnes) {
    const Rect bounds{0, 0, 1000, 100};
    EXPECT_EQ(center_after({.bounds = bounds}, {-50, 0}), (Vec2{160, 50}));
    EXPECT_EQ(center_after({.bounds = bounds, .zoom = 2}, {5000, 0}), (Vec2{920, 45}));
    EXPECT_EQ(center_after({.bounds = bounds, .viewport = {160, 0, 160, 20}}, {0, 500}), (Vec2{80, 90}));
}

TEST(Camera, MapsBetweenScreenAndWorld) {
    const Camera camera{.center = {500, 300}, .zoom = 2, .rotation = pi / 2, .viewport = {160, 0, 160, 180}};
    EXPECT_THAT(camera.to_screen({500, 310}, {320, 180}), is_near_point(Vec2{260, 90}));
    EXPECT_THAT(camera.to_world({260, 90}, {320, 180}), is_near_point(Vec2{500, 310}));
    EXPECT_THAT(camera.visible({320, 180}).size(), is_near_point(Vec2{90, 80}));
    EXPECT_THAT(error_of([] { Camera{.zoom = 0}.visible({320, 180}); }), HasSubstr("zoom is 0"));
}

TEST(Camera, AShakeDiesAwayWithoutMovingIt) {
    TestWorld stage;
    const auto camera = stage.world().spawn(Camera{.center = {5, 5}, .shake = 8});
    stage.sim.step(5);
    EXPECT_GT(stage.world().get(camera).shake, 3);
    stage.sim.step(25);
    EXPECT_EQ(stage.world().get(camera).shake, 0);
    EXPECT_EQ(stage.world().get(camera).center, (Vec2{5, 5}));
}

TEST(Particles, AnEmitterLeavesBurstsBehindThatGoInTime) {
    TestWorld stage;
    World& world = stage.world();
    const auto torch = world.spawn(Emitter{{.seconds = {0.5f, 2}}, 20, {0, -4}}, Transform{{10, 10}});
    const Random untouched = world.random();
    stage.sim.step(60);
    EXPECT_EQ(world.count<Particles>(), 20);
    EXPECT_EQ(world.random().state, untouched.state);

    world.destroy(torch);
    world.each([](const Particles&, const Transform& place) { EXPECT_EQ(place.position, (Vec2{10, 6})); });
    stage.sim.step(121);
    EXPECT_EQ(world.count<Particles>(), 0);
}

struct Cave {};

TEST(Fade, CoversTheScreenForAChangeOfSceneAndThenClears) {
    TestWorld stage([](Rulebook& book) {
        book.scene<Cave>();
        book.scene<MainScene>().on([](World& world, const FadedOut&) { world.go_to(Cave{}); });
    });
    const auto& covered = stage.sim.log<FadedOut>();
    const auto& cleared = stage.sim.log<FadedIn>();
    stage.world().send(FadeOut{"cave", 0.5f});
    stage.sim.step(15);
    EXPECT_NEAR(stage.world().get<Fade>().cover, 0.5f, 0.001f);
    stage.world().send(FadeOut{"second thoughts"});
    stage.sim.step(15);
    EXPECT_TRUE(stage.world().is<Cave>());
    EXPECT_EQ(stage.world().get<Fade>().cover, 1);
    stage.sim.step(60);
    ASSERT_EQ(covered.size(), 1u);
    EXPECT_EQ(covered[0].event.reason.view(), "cave");
    ASSERT_EQ(cleared.size(), 1u);
    EXPECT_EQ(cleared[0].tick, 59u);
}

TEST(Fade, CanStayUntilAFadeIn) {
    TestWorld stage;
    stage.world().send(FadeOut{.stay = true});
    stage.sim.step(100);
    EXPECT_EQ(stage.world().get<Fade>().cover, 1);
    stage.world().send(FadeIn{});
    stage.sim.step(18);
    EXPECT_EQ(stage.world().get<Fade>().cover, 0);
}

} // namespace reprise::test::motion
