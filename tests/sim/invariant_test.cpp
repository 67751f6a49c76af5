#include "support/files.hpp"

#include <reprise/sim/simulation.hpp>

#include <gmock/gmock.h>

namespace reprise::test::invariants {

struct Mine {
    int depth = 0;
};
struct Map {};
struct Lamp {
    int oil = 0;
};
struct Spare {};

Rulebook mine_rules() {
    Rulebook rules;
    rules.first_scene<Mine>().scene<Map>();
    rules.scene<Mine>().system([](World& world) { ++world.get<Mine>().depth; }).each([](Lamp& lamp) { --lamp.oil; });
    return rules;
}

TEST(Invariant, IsCheckedAfterEachTickAndNamesTheTickAndItsLine) {
    Rulebook rules = mine_rules();
    const std::string line = std::to_string(__LINE__ + 1);
    rules.scene<Mine>().invariant("shallow", [](const World& world) { return world.get<Mine>().depth < 5; });
    Simulation sim{rules};
    sim.step(4);
    EXPECT_THAT(
        error_of([&] { sim.step(9); }),
        testing::MatchesRegex(R"(tick 4: the invariant "shallow" \(.*invariant_test.cpp:)" + line + R"(\) is broken)"));
    EXPECT_EQ(sim.tick(), 5u);
    EXPECT_THROW(sim.step(), BrokenInvariant);
}

TEST(Invariant, OfComponentsNamesTheEntityThatBreaksIt) {
    Rulebook rules = mine_rules();
    rules.everywhere().invariant("lit", [](const Lamp& lamp, Without<Spare>) { return lamp.oil > 0; });
    Simulation sim{rules};
    sim.start();
    sim.world().spawn(Lamp{0}, Spare{});
    sim.world().spawn(Lamp{9});
    const Entity low = sim.world().spawn(Lamp{3});
    sim.step(2);
    EXPECT_THAT(error_of([&] { sim.step(); }),
                testing::EndsWith("by entity " + std::to_string(low.index) + ":" + std::to_string(low.generation)));
}

TEST(Invariant, HoldsForASceneWhileItIsOnTheStackAndForNoOther) {
    Rulebook rules = mine_rules();
    rules.scene<Map>().invariant("never", [](const World&) { return false; });
    Simulation sim{rules};
    sim.step(3);
    sim.world().push(Map{});
    EXPECT_THROW(sim.step(), BrokenInvariant);
    sim.world().push(Mine{});
    EXPECT_THROW(sim.step(), BrokenInvariant);
    sim.world().reset_to(Mine{});
    EXPECT_NO_THROW(sim.step());
}

} // namespace reprise::test::invariants
