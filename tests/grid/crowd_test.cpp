#include <reprise/grid/walking.hpp>
#include <reprise/sim/simulation.hpp>

#include <gtest/gtest.h>

namespace reprise::test::grid_crowds {

using namespace grid;

struct Square {};
struct Dropped {};
/// Too many for each of their requests to be answered by a scan.
constexpr int crowd = 40;

Rulebook square_rules() {
    Rulebook book;
    book.scene<Square>().state(Board{.area = {-8, -8, crowd + 16, 16}});
    return book;
}

void wander(World& world, Entity who, const Walker&) {
    world.send(MoveRequested{static_cast<Direction>(world.random().between(0, 3))}, {.to = who});
}

TEST(Crowd, WalksAsIfEachRequestLookedAtEveryWalker) {
    Rulebook book = square_rules();
    book.scene<Square>().each(wander);
    Simulation indexed{book};
    book.scene<Square>().on([](World&, const MoveRequested&) {});
    Simulation scanned{book};

    for (Simulation* sim : {&indexed, &scanned}) {
        sim->start(Square{});
        Random random{3};
        for (int i = 0; i < 300; ++i) {
            const auto who = sim->world().spawn(Walker{.cell = {random.between(-8, 8), random.between(-8, 7)},
                                                       .step_ticks = random.between(1, 3),
                                                       .solid = random.chance(0.8f),
                                                       .frozen = random.chance(0.1f)});
            sim->world().set_active(who, random.chance(0.9f));
        }
    }
    const auto& blocked = indexed.log<MoveBlocked>();
    const auto& expected = scanned.log<MoveBlocked>();
    indexed.step(30);
    scanned.step(30);
    EXPECT_EQ(indexed.hash(), scanned.hash());
    ASSERT_EQ(blocked.size(), expected.size());
    EXPECT_GT(blocked.size(), 1000u);
    for (std::size_t i = 0; i < blocked.size(); ++i) ASSERT_EQ(blocked[i].event.by, expected[i].event.by) << i;
}

/// A row of walkers, and `last` at its end. All but that one have been asked to step down.
struct Row {
    explicit Row(const Rulebook& book) : sim(book) {
        sim.start(Square{});
        for (int x = 0; x < crowd; ++x) ask(sim.world().spawn(Walker{.cell = {x, 0}}));
        last = sim.world().spawn(Walker{.cell = {crowd, 0}}, Steered{});
    }
    void ask(Entity who) { sim.world().send(MoveRequested{}, {.to = who}); }
    bool only_the_last_is_blocked() {
        const auto& blocked = sim.log<MoveBlocked>();
        sim.step();
        return blocked.size() == 1 && blocked[0].event.who == last;
    }

    Simulation sim;
    Entity last;
};

void block_the_last(World& world) { world.spawn(Walker{.cell = {crowd, 1}}); }

TEST(Crowd, IsBlockedByAWalkerThatAListenerToItsRequestsSpawns) {
    Rulebook book = square_rules();
    book.on([](World& world, const MoveRequested&, const Steered&) { block_the_last(world); }, {.priority = 1});
    Row row{book};
    row.ask(row.last);
    EXPECT_TRUE(row.only_the_last_is_blocked());
}

TEST(Crowd, IsBlockedByAWalkerThatAnEventBetweenItsRequestsSpawns) {
    Rulebook book = square_rules();
    book.on([](World& world, const Dropped&) { block_the_last(world); });
    Row row{book};
    row.sim.world().send(Dropped{});
    row.ask(row.last);
    EXPECT_TRUE(row.only_the_last_is_blocked());
}

TEST(Crowd, IsBlockedByAWalkerThatASystemBetweenItsRequestsSpawns) {
    Rulebook book = square_rules();
    book.scene<Square>().each([](World& world, Entity last, const Steered&) {
        block_the_last(world);
        world.send(MoveRequested{}, {.to = last});
    });
    Row row{book};
    // Their requests then set off nothing, so the system's is the very next event.
    row.sim.world().each([](Walker& walker, Without<Steered>) { walker.frozen = true; });
    EXPECT_TRUE(row.only_the_last_is_blocked());
}

TEST(Crowd, FindsItsWayClearWhenATickIsRunAgainFromASnapshot) {
    Simulation sim{square_rules()};
    sim.start(Square{});
    for (int x = 0; x < crowd; ++x) sim.world().spawn(Walker{.cell = {x, 0}});
    sim.world().send(MoveRequested{});
    const Snapshot before = sim.snapshot();
    const auto& began = sim.log<MoveBegan>();
    sim.step();
    sim.restore(before);
    sim.step();
    EXPECT_EQ(began.size(), 2 * crowd);
}

} // namespace reprise::test::grid_crowds
