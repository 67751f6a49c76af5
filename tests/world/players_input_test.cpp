#include <reprise/sim/simulation.hpp>

#include "support/files.hpp"

#include <gmock/gmock.h>

namespace reprise::test::players_input {

using testing::HasSubstr;

struct Room {
    bool unsaved = false;
};
struct Cover {};

Rulebook make_rules() {
    Rulebook rules;
    rules.first_scene<Room>();
    rules.scene<Room>().on([](World& world, const CloseRequested&) { return !world.get<Room>().unsaved; });
    rules.scene<Cover>();
    return rules;
}

TEST(PlayersInput, APlayerSharesThePointerAndTextUntilTheyHaveAPointer) {
    Simulation sim{make_rules()};
    const auto& typed = sim.log<TextTyped>();
    sim.step({.pointer = Vec2{1, 2},
              .scroll = {0, 1},
              .text = "a",
              .players = {{.player = 2, .pointer = Vec2{3, 4}, .text = "b"}}});
    const Input sharing = sim.world().input(1), own = sim.world().input(2);
    EXPECT_FALSE(sharing.has_own_pointer());
    EXPECT_EQ(sharing.pointer(), (Vec2{1, 2}));
    EXPECT_EQ(sharing.scroll(), (Vec2{0, 1}));
    EXPECT_EQ(sharing.text(), "a");
    EXPECT_TRUE(own.has_own_pointer());
    EXPECT_EQ(own.pointer(), (Vec2{3, 4}));
    EXPECT_EQ(own.scroll(), Vec2{});
    EXPECT_EQ(own.text(), "b");
    ASSERT_EQ(typed.size(), 2u);
    EXPECT_EQ(typed[1].event.player, 2);

    sim.step({.text = "c"});
    EXPECT_EQ(own.text(), "");
    EXPECT_EQ(own.pointer(), (Vec2{3, 4}));
}

TEST(PlayersInput, FingersAreListedAndAnnouncedThoughOneComesAndGoesInATick) {
    Simulation sim{make_rules()};
    const auto& started = sim.log<TouchStarted>();
    const auto& ended = sim.log<TouchEnded>();
    sim.step({.touches = {{3, Vec2{1, 1}}, {0, Vec2{5, 5}}, {0, Vec2{6, 5}}, {0}, {8}}});
    sim.step({.touches = {{3, Vec2{2, 2}}}});
    EXPECT_EQ(started.size(), 2u);
    ASSERT_EQ(ended.size(), 1u);
    EXPECT_EQ(ended[0].event.position - ended[0].event.start, (Vec2{1, 0}));
    ASSERT_EQ(sim.world().input().touches().size(), 1u);
    EXPECT_EQ(sim.world().input().touches()[0].position, (Vec2{2, 2}));
    EXPECT_EQ(sim.world().input().touches()[0].start, (Vec2{1, 1}));
}

TEST(PlayersInput, WhatLastsIsSavedAndWhatIsOfOneTickEndsWithIt) {
    Simulation sim{make_rules()}, loaded{make_rules()};
    sim.step(
        {.players = {{.device = InputDevice::playstation}, {.player = 1, .pointer = Vec2{3, 4}, .composition = "ね"}},
         .touches = {{1, Vec2{7, 8}}}});
    sim.step({.players = {{.edits = {TextEdit::copy}, .device = InputDevice::touch}}, .motion = {5, 0}});
    EXPECT_EQ(sim.world().input().motion(), (Vec2{5, 0}));
    EXPECT_EQ(sim.world().input().edits().size(), 1u);
    sim.step();
    EXPECT_EQ(sim.world().input().motion(), Vec2{});
    EXPECT_TRUE(sim.world().input().edits().empty());

    const TempDir folder;
    sim.save(folder / "save");
    loaded.load(folder / "save");
    EXPECT_EQ(loaded.hash(), sim.hash());
    EXPECT_EQ(loaded.world().input().device(), InputDevice::touch);
    EXPECT_EQ(loaded.world().input().gamepad_family(), InputDevice::playstation);
    EXPECT_EQ(loaded.world().input(1).pointer(), (Vec2{3, 4}));
    EXPECT_EQ(loaded.world().input(1).composition(), "ね");
    EXPECT_EQ(loaded.world().input().touches().size(), 1u);
}

TEST(PlayersInput, ACoveredSceneSeesNoFingerOrMotion) {
    Simulation sim{make_rules()};
    sim.start();
    sim.world().push(Cover{});
    sim.step();
    sim.step({.touches = {{0, Vec2{1, 1}}}, .motion = {1, 1}});
    EXPECT_TRUE(sim.world().below()->input().touches().empty());
    EXPECT_EQ(sim.world().below()->input().motion(), Vec2{});
    EXPECT_EQ(sim.world().input().touches().size(), 1u);
}

TEST(PlayersInput, ARequestToCloseQuitsUnlessAListenerRefuses) {
    Simulation sim{make_rules()};
    sim.start(Room{.unsaved = true});
    sim.step({.window = {WindowChange::close}});
    EXPECT_FALSE(sim.quit_requested());
    sim.world().get<Room>().unsaved = false;
    sim.step({.window = {WindowChange::close}});
    EXPECT_TRUE(sim.quit_requested());
}

TEST(PlayersInput, ImpossibleInputIsRefused) {
    const std::pair<InputFrame, const char*> cases[] = {
        {{.touches = {{10, Vec2{}}}}, "no finger 10"},
        {{.touches = {{0, Vec2{NAN, 0}}}}, "a finger"},
        {{.motion = {INFINITY, 0}}, "motion"},
        {{.players = {{.player = 8}}}, "no player 8"},
        {{.players = {{.device = InputDevice{99}}}}, "no known device"},
    };
    for (const auto& one : cases) {
        Simulation sim{make_rules()};
        EXPECT_THAT(error_of([&] { sim.step(one.first); }), HasSubstr(one.second));
    }
}

} // namespace reprise::test::players_input
