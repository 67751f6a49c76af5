#include "world/fixture.hpp"

#include <reprise/core/json.hpp>

#include <set>

namespace reprise::test::worlds {

enum class Mood { calm, angry };
struct Shouted {
    Mood mood{};
};
struct Fuse {
    Ticket ticket{};
};

/// A game that keeps spawning, destroying, sending, cancelling and changing scene, all at random.
Rulebook restless_game() {
    Rulebook game = empty_game();
    game.scene<Play>()
        .system([](World& world) {
            const Entity entity = world.spawn(Health{world.random().between(1, 9)}, Fuse{});
            world.get<Fuse>(entity).ticket = world.send(Ping{}, {.after = world.random().between(0, 40), .to = entity});
            if (world.random().chance(0.02f)) world.push(Menu{});
        })
        .each([](World& world, Entity entity, const Fuse& fuse, Health& health) {
            if (--health.points == 0 && world.cancel(fuse.ticket)) world.add(entity, Label{"spared"});
        })
        .on([](World& world, const Ping&, Entity entity) { world.destroy(entity); });
    game.scene<Menu>().system([](World& world) {
        if (world.now() == 5) world.pop(Shouted{});
    });
    return game;
}

TEST(State, ARestoreAtAnyTickInAnotherSimulationEndsOnTheSameHash) {
    constexpr int ticks = 150;
    Simulation unbroken = started(restless_game());
    unbroken.press(actions::left);
    std::vector<Snapshot> snapshots;
    std::set<std::uint64_t> hashes;
    for (int tick = 0; tick < ticks; ++tick) {
        unbroken.step();
        snapshots.push_back(unbroken.snapshot());
        hashes.insert(unbroken.hash());
    }
    EXPECT_EQ(hashes.size(), ticks);
    Simulation resumed{restless_game(), {.seed = 99}};
    for (const Snapshot& snapshot : snapshots) {
        resumed.restore(snapshot);
        resumed.step(ticks - static_cast<int>(snapshot.tick()));
        ASSERT_EQ(resumed.hash(), unbroken.hash()) << "from tick " << snapshot.tick();
    }
}

TEST(State, TheHashSeesEachKindOfChange) {
    using Change = void (*)(World&, Entity);
    const Change changes[] = {
        [](World&, Entity) {},
        [](World& world, Entity entity) { ++world.get<Health>(entity).points; },
        [](World& world, Entity entity) { world.set_active(entity, false); },
        [](World& world, Entity entity) { world.add(entity, Frozen{}); },
        [](World& world, Entity) { world.destroy(world.spawn(Health{})); },
        [](World& world, Entity) { world.send(Ping{}, {.after = 1}); },
        [](World& world, Entity) { world.send(Ping{}, {.after = 2}); },
        [](World& world, Entity entity) { world.send(Ping{}, {.after = 2, .to = entity}); },
        [](World& world, Entity) { world.random().bits(); },
        [](World& world, Entity) { world.clock().held = true; },
        [](World& world, Entity) { ++world.get<Play>().level; },
        [](World& world, Entity) { note(world, ""); },
    };
    std::set<std::uint64_t> hashes;
    for (const Change change : changes) {
        Simulation sim = started();
        change(sim.world(), sim.world().spawn(Health{}));
        hashes.insert(sim.hash());
    }
    EXPECT_EQ(hashes.size(), std::size(changes));
}

TEST(State, TheHashDoesNotDependOnTheOrderInWhichComponentsAreNamed) {
    Simulation one = started();
    Simulation other = started();
    one.world().spawn(Health{1}, Label{"a"});
    other.world().spawn(Label{"a"}, Health{1});
    EXPECT_EQ(one.hash(), other.hash());
}

TEST(State, ATraceLineHasTheFixedFields) {
    Simulation sim = started();
    std::string lines;
    const Observation tracing = sim.trace([&](std::string_view line) { lines += line; });
    const int line = __LINE__ + 1;
    const Ticket ticket = sim.world().send(Shouted{Mood::angry});
    sim.step();
    EXPECT_EQ(lines, R"({"id":)" + std::to_string(ticket.id()) +
                         R"(,"tick":0,"type":"Shouted","cause":null,"source":"tests/world/state_test.cpp:)" +
                         std::to_string(line) + R"(","heard":0,"fields":{"mood":"angry"}})");
}

TEST(State, AnObserverStopsWithItsObservation) {
    Simulation sim = started();
    int heard = 0;
    Observation watching = sim.observe<Ping>([&](const World&, const Ping& ping) { heard += ping.number; });
    sim.world().send(Ping{1});
    sim.world().send(Ping{10}, {.after = 1});
    sim.step();
    watching = {};
    sim.step();
    EXPECT_EQ(heard, 1);
}

TEST(State, TheDumpShowsEntitiesStateAndPendingEvents) {
    Simulation sim = started();
    sim.world().spawn(Health{4}, Label{"a \"b\""});
    sim.world().send(Shouted{}, {.after = 7});
    const std::string dump = sim.dump();
    EXPECT_THAT(dump, HasSubstr(R"("components": {"Health": {"points":4}, "Label": {"text":"a \"b\""}})"));
    EXPECT_THAT(dump, HasSubstr(R"("type": "Shouted", "after": 7)"));
    // Only valid JSON gets as far as its fields.
    EXPECT_THAT(error_of([&] { from_json<Menu>(dump); }), HasSubstr("Menu has no field"));
}

} // namespace reprise::test::worlds
