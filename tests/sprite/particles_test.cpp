#include <reprise/sprite/parent.hpp>
#include <reprise/sprite/particles.hpp>

#include "sprite/stage.hpp"

namespace reprise::test::bursts {

struct Hero {};

TEST(Particles, OnAHeroTakeOnlyThemselvesAwayAndCanBeAddedAgain) {
    TestWorld stage;
    World& world = stage.world();
    const Particles dust{.seconds = {0.1f}};
    const Entity heroes[] = {world.spawn(Hero{}, Transform{}, dust), world.spawn(Sprite{}, Transform{}, dust),
                             world.spawn(Transform{}, dust)};
    world.spawn(Hero{}, Transform{}, Parent{heroes[2]});
    for (int round = 0; round < 2; ++round) {
        stage.sim.step(3);
        EXPECT_EQ(world.count<Particles>(), 3);
        stage.sim.step(5);
        EXPECT_EQ(world.count<Particles>(), 0);
        for (const Entity hero : heroes) {
            ASSERT_TRUE(world.alive(hero));
            world.add(hero, dust);
        }
    }
}

TEST(Particles, DestroyAnEntityOfTheirOwnAndAnyOtherWhenAsked) {
    TestWorld stage;
    World& world = stage.world();
    const Entity hero = world.spawn(Hero{}, Transform{});
    world.spawn(Transform{}, Particles{.seconds = {0.1f}});
    world.spawn(Parent{hero}, Particles{.seconds = {0.1f}});
    world.spawn(Transform{}, Sprite{}, Particles{.seconds = {0.1f}, .then_destroy = true});
    stage.sim.step(3);
    EXPECT_EQ(world.count<Transform>(), 4);
    stage.sim.step(5);
    EXPECT_EQ(world.count<Transform>(), 1);
    EXPECT_TRUE(world.alive(hero));
}

} // namespace reprise::test::bursts
