#include "world/fixture.hpp"

namespace reprise::test::worlds {

struct Pong {};
struct Parted {
    static constexpr bool outlives_sender = true;
};

TEST(WorldEvents, ArriveByDueTickThenInOrderOfSending) {
    Rulebook game = empty_game();
    game.on(note_ping);
    Simulation sim = started(game);
    World& world = sim.world();
    world.send(Ping{1}, {.after = 2});
    world.game_wide().send(Ping{2}, {.after = 2});
    world.send(Ping{3}, {.after = 2});
    const Ticket cancelled = world.send(Ping{4}, {.after = 1});
    const Ticket first = world.send(Ping{5});
    EXPECT_TRUE(world.cancel(cancelled));
    sim.step(3);
    EXPECT_FALSE(world.cancel(first));
    EXPECT_THAT(notes(sim), ElementsAre("5@0", "1@2", "2@2", "3@2"));
    EXPECT_THAT(error_of([&] { world.send(Ping{}, {.after = -1}); }), HasSubstr("Ping is sent with a delay of -1"));
}

TEST(WorldEvents, TheCauseIsTheEventBeingHandledAcrossADelay) {
    Rulebook game = empty_game();
    game.scene<Play>().on([](World& world, const Ping&) { world.send(Pong{}, {.after = 5}); });
    Simulation sim = started(game);
    const auto& pongs = sim.log<Pong>();
    const Ticket ping = sim.world().send(Ping{});
    sim.step(6);
    ASSERT_EQ(pongs.size(), 1);
    EXPECT_EQ(pongs[0].cause, ping.id());
    EXPECT_EQ(pongs[0].tick, 5);
}

TEST(WorldEvents, AListenerWithComponentsRunsForTheTargetOrElseForAll) {
    Rulebook game = empty_game();
    game.scene<Play>().on(
        [](World&, const Ping& ping, Health& health, Without<Frozen>) { health.points += ping.number; });
    Simulation sim = started(game);
    World& world = sim.world();
    const auto first = world.spawn(Health{});
    const auto second = world.spawn(Health{});
    const auto frozen = world.spawn(Health{}, Frozen{});
    world.send(Ping{1}, {.to = first});
    world.send(Ping{10});
    world.send(Ping{100}, {.to = frozen});
    world.send(Ping{1000}, {.to = Entity{}});
    sim.step();
    EXPECT_EQ(world.get(first).points, 11);
    EXPECT_EQ(world.get(second).points, 10);
    EXPECT_EQ(world.get(frozen).points, 0);
}

TEST(WorldEvents, ThoseToTheDeadOrInactiveAreDroppedAndThoseFromTheDeadArrive) {
    Rulebook game = empty_game();
    game.on(note_ping);
    Simulation sim = started(game);
    World& world = sim.world();
    const Entity dead = world.spawn(Health{});
    const Entity inactive = world.spawn(Health{});
    world.send(Ping{1}, {.to = dead});
    world.send(Ping{2}, {.to = inactive});
    world.send(Ping{3}, {.from = dead});
    world.destroy(dead);
    world.set_active(inactive, false);
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("3@0"));
}

TEST(WorldEvents, OtherSelectsALivingSenderUnlessTheEventOutlivesIt) {
    Rulebook game = empty_game();
    game.scene<Play>()
        .on([](World& world, const Ping&, Health&, Other<Label> other) {
            note(world, "met " + other->text);
            world.destroy(other);
            world.send(Parted{}, {.to = world.event().to, .from = other});
        })
        .on([](World& world, const Parted&, Health&, Other<Label> other) { note(world, "left " + other->text); });
    Simulation sim = started(game);
    World& world = sim.world();
    const Entity hero = world.spawn(Health{});
    const Entity zombie = world.spawn(Label{"zombie"});
    world.send(Ping{}, {.to = hero, .from = hero});
    world.send(Ping{}, {.to = hero, .from = zombie});
    world.send(Ping{}, {.to = hero, .from = zombie});
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("met zombie", "left zombie"));
}

TEST(WorldEvents, RulesRunByPriorityThenRegistrationAndCanBePausedByName) {
    Rulebook game = empty_game();
    game.on([](World& world, const Ping&) { note(world, "game"); }, {.name = "wide"});
    game.scene<Play>()
        .on([](World& world, const Ping&) { note(world, "a"); }, {.name = "first"})
        .on([](World& world, const Ping&) { note(world, "b"); }, {.priority = 1})
        .system([](World& world) { world.send(Ping{}); });
    Simulation sim = started(game);
    sim.step();
    sim.world().pause("first");
    sim.world().pause("wide");
    sim.restore(sim.snapshot());
    EXPECT_TRUE(sim.world().paused("first"));
    sim.step();
    sim.world().resume("wide");
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("b", "a", "game", "b", "b", "game"));
    EXPECT_THAT(error_of([&] { sim.world().pause("frist"); }), HasSubstr(R"(the nearest is "first")"));
}

TEST(WorldEvents, ATickRunsDueEventsThenEachStageWithItsEvents) {
    Rulebook game = empty_game();
    game.on(note_ping);
    game.scene<Play>()
        .system([](World& world) { note(world, "late"); }, {.stage = Stage::late})
        .system([](World& world) { world.send(Ping{2}); })
        .system([](World& world) { note(world, "update"); });
    Simulation sim = started(game);
    sim.world().send(Ping{1});
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("1@0", "update", "2@0", "late"));
}

TEST(WorldEvents, ListenersThatAnswerWithoutEndAreNamed) {
    Rulebook game = empty_game();
    game.on([](World& world, const Ping&) { world.send(Pong{}); }).on([](World& world, const Pong&) {
        world.send(Ping{});
    });
    Simulation sim = started(game);
    sim.world().send(Ping{});
    EXPECT_THAT(error_of([&] { sim.step(); }),
                testing::AllOf(HasSubstr("without end"), HasSubstr("Ping"), HasSubstr("Pong")));
}

TEST(WorldEvents, ARestoreMendsASimulationWhoseListenerThrew) {
    Rulebook game = empty_game();
    game.on([](World&, const Pong&, Health&) { throw Error("broken"); });
    Simulation sim = started(game);
    sim.world().spawn(Health{});
    const Snapshot before = sim.snapshot();
    const std::uint64_t hash = sim.hash();
    sim.world().send(Pong{});
    EXPECT_THAT(error_of([&] { sim.step(); }), testing::StartsWith("broken"));
    sim.restore(before);
    EXPECT_EQ(sim.hash(), hash);
    sim.step();
    EXPECT_EQ(sim.tick(), 1);
}

} // namespace reprise::test::worlds
