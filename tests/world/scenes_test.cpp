#include "world/fixture.hpp"

namespace reprise::test::worlds {

Rulebook game_that_notes_scenes() {
    Rulebook game = empty_game();
    game.on([](World& world, const SceneEntered& entered) { note(world, "+" + entered.scene); })
        .on([](World& world, const SceneLeft& left) { note(world, "-" + left.scene); })
        .on([](World& world, const SceneResumed& resumed) { note(world, "=" + resumed.scene); });
    game.scene<Play>().on(note_ping);
    return game;
}

TEST(Scenes, AChangeIsAppliedAtTheEndOfItsTick) {
    Simulation sim = started(game_that_notes_scenes());
    sim.world().push(Menu{});
    sim.world().go_to(Play{.level = 3});
    EXPECT_EQ(sim.world().get<Play>().level, 0);
    sim.restore(sim.snapshot());
    sim.step();
    EXPECT_EQ(sim.world().get<Play>().level, 3);
    EXPECT_EQ(sim.world().below(), nullptr);
    EXPECT_THAT(notes(sim), ElementsAre("+Play", "-Play", "+Play"));
}

TEST(Scenes, PopHandsItsResultDownAndResetReplacesAll) {
    Simulation sim = started(game_that_notes_scenes());
    sim.world().push(Menu{});
    sim.step();
    EXPECT_TRUE(sim.world().below()->is<Play>());
    sim.world().pop(Ping{7});
    sim.step();
    sim.world().push(Menu{});
    sim.step();
    sim.world().reset_to(Menu{});
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("+Play", "+Menu", "-Menu", "=Play", "7@1", "+Menu", "-Menu", "-Play", "+Menu"));
}

TEST(Scenes, ACoveredSceneThatGoesToAnotherEndsWithWhatCoversIt) {
    Simulation sim = started(game_that_notes_scenes());
    sim.world().push(Play{.level = 1}, {.ticks = true});
    sim.step();
    sim.world().push(Menu{});
    sim.step();
    sim.world().below()->go_to(Play{.level = 2});
    sim.restore(sim.snapshot());
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("+Play", "+Play", "+Menu", "-Menu", "-Play", "+Play"));
    EXPECT_EQ(sim.world().get<Play>().level, 2);
    EXPECT_EQ(sim.world().below()->get<Play>().level, 0);
    EXPECT_TRUE(sim.world().below()->ticks());

    sim.world().game_wide().go_to(Menu{});
    sim.step();
    EXPECT_TRUE(sim.world().is<Menu>());
    EXPECT_EQ(sim.world().below()->get<Play>().level, 0);
}

TEST(Scenes, MisuseIsAnError) {
    Simulation sim = started();
    EXPECT_THAT(error_of([&] { sim.world().go_to(Ping{}); }), HasSubstr("Ping is not a scene of this game"));
    sim.world().pop();
    EXPECT_THAT(error_of([&] { sim.step(); }), HasSubstr("cannot pop Play: no scene lies below it"));

    Rulebook restless = empty_game();
    restless.scene<Play>().on_enter([](World& world) { world.go_to(Play{}); });
    EXPECT_THAT(error_of([&] { started(restless); }), HasSubstr("scenes replace each other without end"));
}

TEST(Scenes, AListenerToGameStartedCanChooseAnotherFirstScene) {
    Rulebook game = game_that_notes_scenes();
    game.on([](World& world, const GameStarted&) { world.go_to(Menu{}); });
    EXPECT_THAT(notes(started(game)), ElementsAre("+Menu"));
}

TEST(Scenes, EntitiesEventsAndStateGoWithTheirScene) {
    Rulebook game = empty_game();
    game.on(note_ping);
    game.scene<Play>().state(Health{5});
    Simulation sim = started(game);
    World& world = sim.world();
    const Entity local = world.spawn(Frozen{});
    const Entity lasting = world.game_wide().spawn(Frozen{});
    world.get<Health>().points = 0;
    world.send(Ping{1}, {.after = 3});
    world.send(Ping{2}, {.after = 3, .to = lasting});
    world.go_to(Play{});
    sim.step(5);
    EXPECT_FALSE(sim.world().alive(local));
    EXPECT_TRUE(sim.world().alive(lasting));
    EXPECT_EQ(sim.world().get<Health>().points, 5);
    EXPECT_THAT(notes(sim), ElementsAre("2@3"));
}

TEST(Scenes, ACoveredSceneStandsStillButHearsWhatIsSentToItsEntities) {
    Rulebook game = empty_game();
    game.scene<Play>().on(note_ping).each([](Health& health) { ++health.points; });
    Simulation sim = started(game);
    const auto hero = sim.world().spawn(Health{});
    sim.world().send(Ping{1}, {.after = 1});
    sim.world().push(Menu{});
    sim.step(10);
    EXPECT_EQ(sim.world().get(hero).points, 1);
    EXPECT_EQ(sim.visible_worlds().size(), 3);
    sim.world().send(Ping{2}, {.to = hero});
    sim.world().pop();
    sim.step(2);
    EXPECT_EQ(sim.world().get(hero).points, 2);
    EXPECT_THAT(notes(sim), ElementsAre("2@10", "1@11"));
}

TEST(Scenes, APushedSceneChoosesWhatThoseBelowDo) {
    Rulebook game = empty_game();
    game.scene<Play>().system([](World& world) { note(world, world.input().held(actions::up) ? "held" : "free"); });
    Simulation sim = started(game);
    sim.press(actions::up);
    sim.world().push(Menu{}, {.drawn = false, .ticks = true});
    sim.step(2);
    EXPECT_THAT(notes(sim), ElementsAre("held", "free"));
    ASSERT_EQ(sim.visible_worlds().size(), 2);
    EXPECT_TRUE(sim.visible_worlds()[0]->is<Menu>());
}

TEST(Scenes, DelaysCountTheScenesClock) {
    const std::pair<Clock, std::string> cases[] = {
        {{}, "0@8"}, {{.scale = 0.5f}, "0@16"}, {{.scale = 3}, "0@3"}, {{.held_for = 4}, "0@12"}};
    for (const auto& [clock, expected] : cases) {
        Rulebook game = empty_game();
        game.on(note_ping);
        Simulation sim = started(game);
        sim.world().clock() = clock;
        sim.world().send(Ping{}, {.after = 8});
        for (int tick = 0; tick < 20; ++tick) {
            sim.restore(sim.snapshot());
            sim.step();
        }
        EXPECT_THAT(notes(sim), ElementsAre(expected));
        EXPECT_FLOAT_EQ(sim.world().dt(), clock.scale / 60);
    }
}

TEST(Scenes, AMovedEntityTakesItsEventsAndTicketsAlong) {
    Rulebook game = empty_game();
    game.on(note_ping);
    game.scene<Play>().on_leave([](World& world) { world.move(world.single<Health>(), world.game_wide()); });
    game.scene<Menu>().on_enter([](World& world) { world.move(world.game_wide().single<Health>(), world); });
    Simulation sim = started(game);
    const auto hero = sim.world().spawn(Health{9});
    sim.step(10);
    sim.world().send(Ping{1}, {.after = 5, .to = hero});
    const Ticket ticket = sim.world().send(Ping{2}, {.after = 5, .to = hero});
    sim.world().go_to(Menu{});
    sim.step();
    sim.restore(sim.snapshot());
    EXPECT_EQ(sim.world().single<Health>(), hero);
    EXPECT_TRUE(sim.world().cancel(ticket));
    sim.step(10);
    EXPECT_THAT(notes(sim), ElementsAre("1@16"));
}

} // namespace reprise::test::worlds
