#include <reprise/components/camera.hpp>
#include <reprise/components/teleported.hpp>
#include <reprise/sprite/parent.hpp>

#include "sprite/stage.hpp"

#include <algorithm>

namespace reprise::test::hierarchy {

using testing::HasSubstr;

/// A root and then its descendants, each one pixel to the right of its parent.
std::vector<Entity> spawn_chain(World& world, int depth, bool deepest_first) {
    std::vector<Entity> chain;
    chain.reserve(depth + 1);
    for (int i = 0; i < depth; ++i) chain.push_back(world.spawn(Parent{.local = {{1, 0}}}, Transform{}));
    if (deepest_first) std::ranges::reverse(chain);
    chain.insert(chain.begin(), world.spawn(Transform{}));
    for (int i = 1; i <= depth; ++i) world.get<Parent>(chain[i]).entity = chain[i - 1];
    return chain;
}

TEST(Parent, TheLongestChainFollowsItsRootAndIsCutWhereALinkDies) {
    for (const bool deepest_first : {false, true}) {
        TestWorld stage;
        World& world = stage.world();
        const std::vector<Entity> chain = spawn_chain(world, Parent::max_depth, deepest_first);
        for (const float y : {5.0f, 9.0f}) {
            world.get<Transform>(chain[0]).position.y = y;
            stage.sim.step();
            for (int x = 0; x <= Parent::max_depth; ++x)
                ASSERT_EQ(world.get<Transform>(chain[x]).position, (Vec2{static_cast<float>(x), y}));
        }
        world.destroy(chain[100]);
        stage.sim.step();
        EXPECT_EQ(world.count<Parent>(), 99);
    }
}

TEST(Parent, OneAncestorTooManyIsAnErrorInEitherOrder) {
    for (const bool deepest_first : {false, true}) {
        TestWorld stage;
        spawn_chain(stage.world(), Parent::max_depth + 1, deepest_first);
        EXPECT_THAT(error_of([&] { stage.sim.step(); }), HasSubstr("more than 256"));
    }
}

TEST(Parent, PutsBackAChildThatWasMovedWhileItsParentRests) {
    TestWorld stage;
    const Entity child = spawn_chain(stage.world(), 1, false).back();
    stage.sim.step();
    stage.world().get<Transform>(child).scale = {3, 3};
    stage.sim.step();
    EXPECT_EQ(stage.world().get<Transform>(child).scale, (Vec2{1, 1}));
}

/// Too many for each of their events to be answered by a scan.
constexpr int crowd = 40;

/// The entities that are sent `Teleported` in one tick, in order.
std::vector<Entity> jumps_in_a_tick(Simulation& sim) {
    std::vector<Entity> jumps;
    const Observation watch =
        sim.observe<Teleported>([&](const World& world, const Teleported&) { jumps.push_back(world.event().to); });
    sim.step();
    return jumps;
}

TEST(Teleported, ReachesTheChildrenAndThenTheCamerasOfEachOfACrowd) {
    TestWorld stage;
    World& world = stage.world();
    std::vector<Entity> expected;
    expected.reserve(4 * crowd);
    for (int i = 0; i < crowd; ++i) expected.push_back(world.spawn(Transform{}));
    std::ranges::reverse(expected);
    for (int i = 0; i < crowd; ++i) {
        const Entity leader = expected[i];
        const Entity camera = world.spawn(Camera{.follow = leader, .lag = 9, .caught_up = true});
        expected.push_back(world.spawn(Parent{leader}, Transform{}));
        world.set_active(world.spawn(Parent{leader}, Transform{}), false);
        expected.push_back(world.spawn(Parent{leader}, Transform{}));
        expected.push_back(camera);
        world.get<Transform>(leader).position = {500, 0};
        world.send(Teleported{}, {.to = leader});
    }
    EXPECT_EQ(jumps_in_a_tick(stage.sim), expected);
    world.each([](const Camera& camera) { EXPECT_EQ(camera.center, (Vec2{500, 0})); });
}

struct Adopted {
    Entity by{};
};

TEST(Teleported, ReachesAChildThatChangedParentsAmidACrowdsJumps) {
    TestWorld stage([](Rulebook& book) {
        book.on([](World&, const Adopted& adopted, Parent& parent) { parent.entity = adopted.by; });
    });
    World& world = stage.world();
    const Entity child = world.spawn(Parent{}, Transform{});
    const Entity last = world.spawn(Transform{});
    for (int i = 0; i < crowd; ++i) world.send(Teleported{}, {.to = world.spawn(Transform{})});
    world.send(Adopted{last}, {.to = child});
    world.send(Teleported{}, {.to = last});
    EXPECT_EQ(jumps_in_a_tick(stage.sim).back(), child);
}

} // namespace reprise::test::hierarchy
