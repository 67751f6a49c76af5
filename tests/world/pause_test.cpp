// A pause, and another change of scene on the same tick or under way.
#include "world/fixture.hpp"

#include <reprise/sprite/fade.hpp>

namespace reprise::test::worlds::pauses {

struct Pause {
    int player = 0;
};
struct Shop {};

Rulebook game_with_pause() {
    Rulebook game = empty_game();
    game.scene<Pause>();
    game.scene<Shop>();
    return game;
}

/// From the bottom.
std::string stack_of(const World& world) {
    const char* name = world.is<Play>() ? "Play" : world.is<Menu>() ? "Menu" : world.is<Shop>() ? "Shop" : "Pause";
    return (world.below() ? stack_of(*world.below()) + " " : "") + name;
}

using Request = void (*)(World&);
void pause(World& world) { world.push(Pause{}); }
void unpause(World& world) { world.pop(); }

/// The stack after two requests of one tick, with a shop open over the play.
std::string after(Request first, Request second) {
    Simulation sim = started(game_with_pause());
    sim.world().push(Shop{});
    sim.step();
    first(sim.world());
    second(sim.world());
    sim.step();
    return stack_of(sim.world());
}

TEST(Pause, GivesWayToAChangeOfSceneInEitherOrder) {
    const Request go_to = [](World& world) { world.go_to(Menu{}); };
    const Request reset_to = [](World& world) { world.reset_to(Menu{}); };
    const std::tuple<Request, Request, std::string> cases[] = {{pause, go_to, "Play Menu"},
                                                               {pause, reset_to, "Menu"},
                                                               {pause, unpause, "Play Pause"},
                                                               {unpause, go_to, "Play Menu"},
                                                               {unpause, reset_to, "Menu"}};
    for (const auto& [weaker, stronger, expected] : cases) {
        EXPECT_EQ(after(weaker, stronger), expected);
        EXPECT_EQ(after(stronger, weaker), expected);
    }
    EXPECT_EQ(after(reset_to, go_to), "Play Menu");
}

TEST(Pause, AndAnotherPushAreBothEnteredButTwoPausesAreOne) {
    const Request menu = [](World& world) { world.push(Menu{}); };
    EXPECT_EQ(after(menu, pause), "Play Shop Menu Pause");
    EXPECT_EQ(after(pause, menu), "Play Shop Pause Menu");
    EXPECT_EQ(after(pause, pause), "Play Shop Pause");
}

TEST(Pause, GoesUnderWhatTheGameOpensOnItsTick) {
    const auto poll = [](World& world) { world.input().pressed(actions::pause) ? pause(world) : void(); };
    const std::function<void(Rules&)> ways[] = {
        [&](Rules& play) { play.system(poll); }, [&](Rules& play) { play.system(poll, {.stage = Stage::input}); },
        [](Rules& play) { play.on([](World& world, const ActionPressed&) { pause(world); }); }};
    for (const auto& add_pause : ways) {
        Rulebook game = game_with_pause();
        add_pause(game.scene<Play>().on([](World& world, const Ping&) { world.push(Shop{}); }));
        Simulation sim = started(game);
        sim.world().send(Ping{});
        sim.tap(actions::pause);
        sim.step();
        EXPECT_EQ(stack_of(sim.world()), "Play Pause Shop");
    }
}

TEST(Pause, DoesNotSwallowTheResultOfAPop) {
    Rulebook game = game_with_pause();
    game.scene<Play>().on(note_ping);
    Simulation sim = started(game);
    pause(sim.world());
    sim.world().push(Shop{});
    sim.step(3);
    sim.world().pop(Ping{7});
    unpause(sim.world());
    sim.step(2);
    EXPECT_EQ(stack_of(sim.world()), "Play Pause");
    EXPECT_THAT(notes(sim), ElementsAre("7@3"));

    // A scene that the pause itself has opened answers to the pause alone.
    sim.world().push(Shop{});
    sim.step();
    sim.world().pop(Ping{8});
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("7@3"));
}

TEST(Pause, ThatEndsDoesNotSwallowAPush) {
    for (const bool push_first : {false, true}) {
        Simulation sim = started(game_with_pause());
        pause(sim.world());
        sim.step(3);
        if (push_first) sim.world().push(Shop{});
        sim.world().pop();
        if (!push_first) sim.world().push(Shop{});
        sim.step();
        EXPECT_EQ(stack_of(sim.world()), "Play Shop");
    }
}

TEST(Pause, OnAnyTickOfAFadePutsOffItsChangeOfScene) {
    const auto leave = [](World& world, const FadedOut& faded) {
        note(world, std::string{faded.reason.view()});
        world.go_to(Menu{});
    };
    for (const bool game_wide : {false, true}) {
        for (int tick = 0; tick < 6; ++tick) {
            SCOPED_TRACE(tick);
            Rulebook game = game_with_pause();
            (game_wide ? game : game.scene<Play>()).on(leave);
            game.scene<Play>().system(
                [](World& world) { world.input().pressed(actions::pause) ? pause(world) : void(); });
            Simulation sim = started(game);
            sim.world().send(FadeOut{.reason = "door", .seconds = 0.1f, .stay = true});
            sim.step(tick);
            sim.tap(actions::pause);
            sim.step(30);
            if (tick < 5) {
                EXPECT_EQ(stack_of(sim.world()), "Play Pause");
                EXPECT_EQ(sim.world().get<Fade>().cover, 0);
                sim.restore(sim.snapshot());
                unpause(sim.world());
                sim.step(30);
            }
            EXPECT_EQ(stack_of(sim.world()), "Menu");
            EXPECT_THAT(notes(sim), ElementsAre("door"));
        }
    }
}

TEST(Pause, AFadeThatWasPutOffGoesWithItsScene) {
    Rulebook game = game_with_pause();
    game.scene<Play>().on([](World& world, const FadedOut&) { world.go_to(Menu{}); });
    Simulation sim = started(game);
    sim.world().send(FadeOut{});
    pause(sim.world());
    sim.step(5);
    sim.world().reset_to(Play{});
    sim.step(60);
    EXPECT_EQ(stack_of(sim.world()), "Play");
}

TEST(Pause, AFadeGoesOnIfOnlyTheCoveringSceneWaitsForIt) {
    Rulebook game = game_with_pause();
    game.scene<Shop>().on([](World& world, const FadedOut&) { world.go_to(Menu{}); });
    Simulation sim = started(game);
    sim.world().send(FadeOut{});
    sim.world().push(Shop{});
    sim.step(30);
    EXPECT_EQ(stack_of(sim.world()), "Play Menu");
}

} // namespace reprise::test::worlds::pauses
