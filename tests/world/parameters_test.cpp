// State as a parameter of systems, listeners, queries and invariants.
#include "world/fixture.hpp"

namespace reprise::test::worlds::parameters {

struct Score {
    int points = 0;
};
struct Bonus {
    int points = 0;
};
struct ScoreOf {
    using Answer = int;
};

Rulebook game_with_score() {
    Rulebook game = empty_game();
    game.state<Score>();
    return game;
}

TEST(Parameters, EachGetsStateBesideEveryEntitysComponents) {
    Rulebook game = game_with_score();
    game.scene<Play>().each([](const Play& play, Entity entity, Health& health, Score& score, const Label* label,
                               const World& world, Without<const Frozen>) {
        EXPECT_EQ(&world.get<Health>(entity), &health);
        EXPECT_EQ(world.try_get<Label>(entity), label);
        score.points += health.points * play.level;
        health.points = 0;
    });
    Simulation sim{game};
    sim.start(Play{.level = 2});
    int sum = 0;
    // Several blocks of two tables, with inactive rows among them.
    for (int i = 1; i <= 2000; ++i) {
        const Entity entity = i % 3 == 0 ? sim.world().spawn(Health{i}, Label{}) : sim.world().spawn(Health{i});
        sim.world().set_active(entity, i % 7 != 0);
        sum += i % 7 != 0 ? i : 0;
    }
    sim.world().spawn(Health{5}, Frozen{});
    sim.step(2);
    EXPECT_EQ(sim.world().get<Score>().points, 2 * sum);
}

TEST(Parameters, AQueryWithStateSkipsWhatItHasDestroyed) {
    Simulation sim = started(game_with_score());
    World& world = sim.world();
    std::vector<Entity> all;
    all.reserve(6);
    for (int i = 0; i < 6; ++i) all.push_back(world.spawn(Health{i}));
    std::vector<int> visited;
    world.each([&](Score&, const Health& health) {
        visited.push_back(health.points);
        if (health.points == 1) world.destroy(all[2]);
        if (health.points == 3) world.destroy(all[3]);
        if (health.points == 4) world.destroy(all[5]);
    });
    EXPECT_THAT(visited, ElementsAre(0, 1, 3, 4));
}

TEST(Parameters, WithStateAloneARuleRunsOnceHoweverManyEntitiesThereAre) {
    for (const int entities : {0, 3}) {
        Rulebook game = game_with_score();
        game.scene<Play>()
            .on_enter([](Score& score) { score.points += 1; })
            .each([](World&, Score& score) { score.points += 10; })
            .system([](Score* score, const Play&) { score->points += 100; })
            .on([](World&, const Ping& ping, Score& score) { score.points += ping.number; })
            .on(note_ping);
        Simulation sim = started(game);
        for (int i = 0; i < entities; ++i) sim.world().spawn(Health{});
        sim.world().send(Ping{1000});
        sim.step();
        EXPECT_EQ(sim.world().get<Score>().points, 1111);
        EXPECT_THAT(notes(sim), ElementsAre("1000@0"));
    }
}

TEST(Parameters, AListenerGetsStateWithItsTargetOrWithEachEntity) {
    Rulebook game = game_with_score();
    game.on([](World&, const Ping&, Play& play) { ++play.level; })
        .on([](World&, const Ping& ping, Score& score, const Health& health) {
            score.points += ping.number * health.points;
        })
        .on([](World&, const ScoreOf&, const Score& score) { return score.points; });
    Simulation sim = started(game);
    World& world = sim.world();
    const Entity hero = world.spawn(Health{1}), statue = world.spawn(Frozen{});
    world.spawn(Health{2});
    world.send(Ping{1});
    world.send(Ping{10}, {.to = hero});
    world.send(Ping{100}, {.to = statue});
    sim.step();
    EXPECT_EQ(world.ask(ScoreOf{}), 13);
    EXPECT_EQ(world.get<Play>().level, 3);
}

TEST(Parameters, AListenerWithStateAloneHearsAnEventWhoseTargetHasJustDied) {
    Rulebook game = game_with_score();
    game.on([](World& world, const Ping&, Handle<Health> target) { world.destroy(target); })
        .on([](World&, const Ping&, Score& score) { ++score.points; })
        .on([](World&, const Ping&, Score& score, const Health&) { score.points += 10; });
    Simulation sim = started(game);
    sim.world().spawn(Health{});
    sim.world().send(Ping{}, {.to = sim.world().spawn(Health{})});
    sim.step();
    EXPECT_EQ(sim.world().get<Score>().points, 1);
}

TEST(Parameters, AWriteToStateIsSeenByHashesAndUndoneByARestore) {
    const std::function<void(Rules&)> writers[] = {
        [](Rules& play) { play.each([](Score& score) { ++score.points; }); },
        [](Rules& play) { play.each([](Score* score, const Health&) { ++score->points; }); },
        [](Rules& play) { play.system([](Score& score) { ++score.points; }); },
        [](Rules& play) { play.on([](World&, const Ping&, Score& score) { ++score.points; }); },
        [](Rules& play) { play.on([](World&, const Ping&, const Health&, Score* score) { ++score->points; }); }};
    for (const auto& add_writer : writers) {
        Rulebook game = game_with_score();
        add_writer(game.scene<Play>().system([](World& world) { world.send(Ping{}); }));
        Simulation sim = started(game);
        sim.world().spawn(Health{});
        sim.step();
        const Snapshot first = sim.snapshot();
        sim.step();
        const Snapshot second = sim.snapshot();
        sim.restore(first);
        EXPECT_EQ(sim.world().get<const Score>().points, 1);
        sim.restore(second);
        EXPECT_EQ(sim.world().get<const Score>().points, 2);
    }
}

TEST(Parameters, StateThatIsAlsoAComponentStaysAComponentEvenBeforeTheFirstSpawn) {
    Rulebook game = empty_game();
    game.state(Health{100})
        .scene<Play>()
        .each([](Health& health) { ++health.points; })
        .on([](World&, const Ping&, Health& health) { ++health.points; });
    Simulation sim = started(game);
    sim.world().send(Ping{});
    sim.step();
    const auto hero = sim.world().spawn(Health{});
    sim.step();
    EXPECT_EQ(sim.world().get<Health>().points, 100);
    EXPECT_EQ(sim.world().get(hero).points, 1);
}

TEST(Parameters, StateOfAnotherSceneIsNullOrAnErrorOnceTheRuleWouldRun) {
    const std::function<void(Rules&)> takers[] = {
        [](Rules& play) { play.each([](Bonus&, const Health&) {}); },
        [](Rules& play) { play.on([](World&, const Ping&, const Bonus&, const Health&) {}); }};
    for (const auto& add_taker : takers) {
        Rulebook game = empty_game();
        game.scene<Menu>().state<Bonus>();
        add_taker(game.scene<Play>().each([](World& world, const Bonus* bonus) {
            note(world, bonus ? "some" : "none");
            world.send(Ping{}, {.to = world.spawn(Frozen{})});
            world.send(Ping{});
        }));
        Simulation sim = started(game);
        sim.step();
        EXPECT_THAT(notes(sim), ElementsAre("none"));
        sim.world().spawn(Health{});
        EXPECT_THAT(error_of([&] { sim.step(); }), HasSubstr("Play has no state Bonus"));
    }
}

TEST(Parameters, ASystemThatTakesAComponentIsRefusedBeforeItRuns) {
    Rulebook game = empty_game();
    game.scene<Menu>().system([](const Health*) {});
    EXPECT_THAT(error_of([&] { Simulation{game}; }), HasSubstr("takes Health, which is not state"));
}

TEST(Parameters, AnInvariantTakesState) {
    Rulebook game = game_with_score();
    game.scene<Play>()
        .invariant("no debt", [](const Score& score) { return score.points >= 0; })
        .invariant("within the level",
                   [](const Play& play, const Health& health) { return health.points <= play.level; });
    Simulation sim = started(game);
    sim.step();
    sim.world().get<Score>().points = -1;
    EXPECT_THAT(error_of([&] { sim.step(); }), testing::EndsWith("is broken"));
    sim.world().get<Score>().points = 0;
    sim.world().spawn(Health{0});
    sim.world().spawn(Health{1});
    EXPECT_THAT(error_of([&] { sim.step(); }), HasSubstr("is broken by entity 1:1"));
}

TEST(Parameters, ConstChangesNothingAboutWhichComponentIsMeant) {
    Simulation sim = started();
    World& world = sim.world();
    const Entity hero = world.spawn(Health{4}, Frozen{});
    int points = 0;
    world.each([&](Handle<const Health> self, Frozen) { points += world.get(self).points; });
    EXPECT_EQ(points, 4);
    EXPECT_EQ(world.count<const Health>(), 1);
    EXPECT_EQ(world.single<const Health>(), hero);
    world.remove<const Frozen>(hero);
    EXPECT_FALSE(world.has<Frozen>(hero));
}

TEST(Rulebook, ItsCallsChainInAnyOrder) {
    Rulebook game;
    game.state<Notes>()
        .kept(Score{3})
        .on(note_ping)
        .action(Action{"jump"})
        .system([](World& world) { world.send(Ping{1}); })
        .first_scene(Play{7})
        .state(Bonus{2})
        .scene<Play>();
    Simulation sim{game};
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("1@0"));
    EXPECT_EQ(sim.world().get<Score>().points + sim.world().get<Bonus>().points + sim.world().get<Play>().level, 12);
}

} // namespace reprise::test::worlds::parameters
