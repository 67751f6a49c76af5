#include "world/access.hpp"
#include "world/fixture.hpp"

#include <cmath>

namespace reprise::test::worlds {

constexpr Action aim{"aim"};

TEST(Door, ATapIsHeldForOneTickAndRemembersItsPress) {
    Simulation sim = started();
    const auto& presses = sim.log<ActionPressed>();
    const auto& releases = sim.log<ActionReleased>();
    sim.tap(actions::confirm, 1);
    sim.step();
    ASSERT_EQ(presses.size(), 1);
    EXPECT_EQ(presses[0].event.player, 1);
    EXPECT_TRUE(sim.world().input(1).pressed(actions::confirm));
    EXPECT_EQ(sim.world().input(1).press_of(actions::confirm), presses[0].id);
    EXPECT_FALSE(sim.world().input(0).held(actions::confirm));
    sim.step();
    EXPECT_FALSE(sim.world().input(1).held(actions::confirm));
    EXPECT_TRUE(sim.world().input(1).released(actions::confirm));
    ASSERT_EQ(releases.size(), 1);
    EXPECT_EQ(releases[0].cause, presses[0].id);
}

TEST(Door, VectorsAndDiagonalsAreNoLongerThanOne) {
    Rulebook game = empty_game();
    game.action(aim, ActionKind::vector);
    Simulation sim = started(game);
    sim.step(
        {.actions = {{aim, {30, 40}}, {actions::left, {1}}, {actions::down, {1}}}, .pointer = Vec2{4, 5}, .text = "é"});
    const Input input = sim.world().input();
    EXPECT_EQ(input.vector(aim), (Vec2{0.6f, 0.8f}));
    EXPECT_FLOAT_EQ(input.direction().x, -std::sqrt(0.5f));
    EXPECT_EQ(input.text(), "é");
    sim.step();
    EXPECT_EQ(input.pointer(), (Vec2{4, 5}));
    EXPECT_EQ(input.text(), "");
}

TEST(Door, AFaultyFrameIsRefusedWhole) {
    Simulation sim = started();
    EXPECT_THAT(error_of([&] { sim.step({.actions = {{actions::up, {1}}, {{"lfet"}, {1}}}}); }),
                HasSubstr(R"(no action named "lfet" was declared; the nearest is "left")"));
    EXPECT_THAT(error_of([&] { sim.step({.actions = {{actions::up, {1}, 8}}}); }), HasSubstr("no player 8"));
    EXPECT_THAT(error_of([&] { sim.step({.pointer = Vec2{NAN, 0}}); }), HasSubstr("the pointer"));
    EXPECT_FALSE(sim.world().input().held(actions::up));
    EXPECT_EQ(sim.tick(), 0);
}

TEST(Door, OnlyScenesThatGetInputHearAPress) {
    Rulebook game = empty_game();
    game.on([](World& world, const ActionPressed&) { note(world, "game"); });
    game.scene<Play>().on([](World& world, const ActionPressed&) { note(world, "play"); });
    game.scene<Menu>().on([](World& world, const ActionPressed&) { note(world, "menu"); });
    Simulation sim = started(game);
    sim.world().push(Menu{});
    sim.tap(actions::up);
    sim.step();
    sim.tap(actions::down);
    sim.step();
    EXPECT_THAT(notes(sim), ElementsAre("game", "play", "game", "menu"));
}

TEST(Door, ASwallowedActionStaysHiddenUntilItIsLetGo) {
    Rulebook game = empty_game();
    game.system(
        [](World& world) {
            if (world.run_tick() == 0) detail::swallow(world, actions::click);
        },
        {.stage = Stage::input});
    Simulation sim = started(game);
    const auto& presses = sim.log<ActionPressed>();
    const auto& releases = sim.log<ActionReleased>();
    sim.press(actions::click);
    sim.step(2);
    EXPECT_FALSE(sim.world().input().held(actions::click));
    EXPECT_TRUE(detail::raw_input(sim.world()).held(actions::click));
    sim.release(actions::click);
    sim.step();
    EXPECT_TRUE(presses.empty() && releases.empty());
    sim.press(actions::click);
    sim.step();
    EXPECT_EQ(presses.size(), 1);
}

TEST(Door, InjectionsSetStateAndSendEvents) {
    Rulebook game = empty_game();
    game.kept(Health{1}).on(note_ping);
    Simulation sim{game, {.injections = {{Injection::Kind::state, "worlds::Health", R"({"points": 2})"}}}};
    EXPECT_THAT(error_of([&] { sim.start(); }), HasSubstr("no type named"));

    const std::string scope = "reprise::test::worlds::";
    sim = Simulation{game, {.injections = {{Injection::Kind::state, scope + "Health", R"({"points": 2})"}}}};
    sim.start();
    EXPECT_EQ(sim.world().get<Health>().points, 2);
    const auto label = sim.world().spawn(Label{"old"});
    sim.step({.injections = {{Injection::Kind::state, scope + "Label", R"({"text": "new"})", label},
                             {Injection::Kind::event, scope + "Ping", R"({"number": 4})"},
                             {Injection::Kind::event, "QuitRequested"}}});
    EXPECT_EQ(sim.world().get(label).text, "new");
    EXPECT_THAT(notes(sim), ElementsAre("4@0"));
    EXPECT_TRUE(sim.quit_requested());
}

} // namespace reprise::test::worlds
