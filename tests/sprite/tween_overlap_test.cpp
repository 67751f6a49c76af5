#include <reprise/sprite/tween.hpp>

#include "sprite/stage.hpp"

namespace reprise::test::tween_overlap {

/// It has the short name of the engine's.
struct Sprite {
    float glow = 0;
};

TEST(Tweens, ThatOverlapInPartLeaveEachNumberToTheLaterOne) {
    TestWorld stage;
    World& world = stage.world();
    const auto& ended = stage.sim.log<TweenEnded>();
    const auto dot = world.spawn(Transform{});
    tween(world, dot, world.get(dot).position, {100, 100}, {.seconds = 1});
    stage.sim.step(5);
    tween(world, dot, world.get(dot).position.x, -7, {.seconds = 0.1f});
    stage.sim.step(70);
    EXPECT_THAT(world.get(dot).position, is_near_point(Vec2{-7, 100}));
    EXPECT_EQ(ended.size(), 2U);

    tween(world, dot, world.get(dot).position.y, 500, {.seconds = 1});
    stage.sim.step(5);
    tween(world, dot, world.get(dot).position, {1, 2}, {.seconds = 0.1f});
    stage.sim.step(70);
    EXPECT_THAT(world.get(dot).position, is_near_point(Vec2{1, 2}));
    EXPECT_EQ(ended.size(), 3U);
}

TEST(Tweens, APulseThatIsBegunAgainReturnsToWhereTheFirstBegan) {
    for (const int gap : {0, 1, 5, 9}) {
        TestWorld stage;
        World& world = stage.world();
        const auto coin = world.spawn(Transform{});
        constexpr TweenOptions pulse{.seconds = 0.1f, .ease = Ease::linear, .ping_pong = true};
        for (int hit = 0; hit < 4; ++hit) {
            const float before = world.get(coin).scale.x;
            tween(world, coin, world.get(coin).scale, {1.5f, 1.5f}, pulse);
            tween(world, coin, world.get(coin).scale.y, 2, pulse);
            stage.sim.step(std::min(gap, 1));
            EXPECT_GE(world.get(coin).scale.x, before) << "it goes on from where it is";
            stage.sim.step(std::max(gap - 1, 0));
        }
        stage.sim.step(30);
        EXPECT_EQ(world.get(coin).scale, (Vec2{1, 1})) << gap;
    }
}

TEST(Tweens, APulseEndsWhereTheTweenThatItInterruptsWouldHaveInWhicheverWorld) {
    TestWorld stage;
    World& world = stage.world();
    const auto coin = world.spawn(Transform{.scale = {}});
    constexpr TweenOptions pulse{.seconds = 0.1f, .ping_pong = true};
    tween(world, coin, world.get(coin).scale, {1, 1}, {.seconds = 0.5f});
    for (World* through : {&world, &world.game_wide(), &world}) {
        stage.sim.step(4);
        tween(*through, coin, world.get(coin).scale, {1.5f, 1.5f}, pulse);
    }
    stage.sim.step(60);
    EXPECT_EQ(world.get(coin).scale, (Vec2{1, 1}));
}

TEST(Tweens, TellTypesOfOneShortNameApart) {
    TestWorld stage;
    World& world = stage.world();
    const auto lamp = world.spawn(Sprite{}, reprise::Sprite{}, Transform{});
    tween(world, lamp, world.get<Sprite>(lamp).glow, 1, {.seconds = 0.01f});
    tween(world, lamp, world.get<reprise::Sprite>(lamp).size, {9, 9}, {.seconds = 0.01f});
    stage.sim.step(2);
    EXPECT_EQ(world.get<Sprite>(lamp).glow, 1);
    EXPECT_EQ(world.get<reprise::Sprite>(lamp).size, (Vec2{9, 9}));
}

} // namespace reprise::test::tween_overlap
