#include "app/played.hpp"

namespace reprise::test::app {

DeviceEvent finger_at(int finger, Vec2 position) {
    return {.kind = DeviceEvent::Kind::pointer, .level = 1, .position = position, .finger = finger};
}
DeviceEvent finger_up(int finger, Vec2 position) {
    return {.kind = DeviceEvent::Kind::pointer, .position = position, .finger = finger};
}
DeviceEvent plug_of(InputDevice family, int pad) {
    return {.kind = DeviceEvent::Kind::pad_joined, .pad = pad, .family = family};
}

struct TouchMenu {};

Game touch_game(int players = 1) {
    Game game = make_game(players);
    game.scene<Play>().state(
        TouchControls{.sticks = {{.center = {10, 20}, .radius = 5}, {.center = {32, 20}, .radius = 4, .action = aim}},
                      .buttons = {{.action = jump, .center = {56, 24}, .radius = 3},
                                  {.action = actions::confirm, .center = {48, 24}, .radius = 3}},
                      .areas = {{}, {32, 0, 32, 8}}});
    game.scene<TouchMenu>();
    return game;
}

TEST(Fingers, AStickAndAButtonFeedTheSameActionsAsKeysAtOnce) {
    Played played{touch_game()};
    played.tick({finger_at(0, {10, 20}), finger_at(0, {30, 20}), finger_at(1, {56, 24})});
    played.tick({finger_at(2, {32, 14})});
    played.tick();
    EXPECT_EQ(played.input().direction(), (Vec2{1, 0}));
    EXPECT_EQ(played.input().vector(aim), (Vec2{0, -1}));
    EXPECT_TRUE(played.input().held(jump));
    EXPECT_FALSE(played.input().held(actions::click));
    EXPECT_EQ(played.input().device(), InputDevice::touch);
    EXPECT_EQ(played.input().touches().size(), 3u);

    played.tick({finger_at(1, {48, 24})});
    EXPECT_TRUE(played.input().released(jump) && played.input().pressed(actions::confirm));
    played.tick({finger_up(0, {30, 20})});
    EXPECT_EQ(played.input().direction(), Vec2{});
}

TEST(Fingers, EachOfSeveralTapsInOneFrameIsAPress) {
    Played played{touch_game()};
    played.tick({finger_at(0, {56, 24}), finger_up(0, {56, 24}), finger_at(0, {56, 24}), finger_up(0, {56, 24})});
    for (int tick = 0; tick < 4; ++tick) played.tick();
    EXPECT_EQ(played.sim.world().get<Play>().jumps, 2);
    EXPECT_TRUE(played.input().touches().empty());
}

TEST(Fingers, ElsewhereAFingerClicksWhereItCameDownForThePlayerOfThatArea) {
    Played played{touch_game(2)};
    played.tick({finger_at(0, {3, 3}), finger_at(0, {9, 3}), finger_at(1, {40, 4})});
    EXPECT_TRUE(played.input(0).pressed(actions::click));
    EXPECT_EQ(played.input(0).pointer(), (Vec2{3, 3}));
    played.tick();
    EXPECT_EQ(played.input(0).pointer(), (Vec2{9, 3}));
    EXPECT_TRUE(played.input(1).pressed(actions::click));
    EXPECT_EQ(played.input(1).pointer(), (Vec2{40, 4}));
}

TEST(Fingers, TheControlsOfACoveredSceneLetGoAndTakeNoFinger) {
    Played played{touch_game()};
    played.tick({finger_at(0, {15, 20})});
    ASSERT_TRUE(played.input().held(actions::right));
    played.sim.world().push(TouchMenu{});
    played.tick();
    played.tick();
    played.tick({finger_at(1, {56, 24})});
    EXPECT_FALSE(played.input().held(actions::right) || played.input().held(jump));
    EXPECT_TRUE(played.input().held(actions::click));
}

TEST(Fingers, AWidgetComesBeforeAControlUnderIt) {
    Game game = touch_game();
    game.scene<Play>().ui([](World&, Ui& ui) { ui.panel({.width = 64, .height = 32}, [] {}); });
    Played played{game};
    played.tick({finger_at(0, {56, 24})});
    EXPECT_EQ(played.sim.world().get<Play>().jumps, 0);
    EXPECT_EQ(played.input().pointer(), (Vec2{56, 24}));
}

TEST(Fingers, AControlOfAnUndeclaredActionIsAnError) {
    Game game = make_game();
    game.scene<Play>().state(TouchControls{.buttons = {{.action = Action{"jmup"}}}});
    Played played{game};
    EXPECT_THAT(error_of([&] { played.tick(); }), HasSubstr(R"(the nearest is "jump")"));
}

TEST(DeviceInUse, FollowsWhatEachPlayerPressesAndNamesTheirButtons) {
    Played played{2};
    const World& world = played.sim.world();
    const auto& used = played.sim.log<DeviceUsed>();
    played.tick({plug_of(InputDevice::playstation, 4), plug_of(InputDevice::nintendo, 5)});
    EXPECT_EQ(label_of(world, control_for(world, actions::confirm, 0), 0), "Cross");
    EXPECT_EQ(label_of(world, control_for(world, actions::confirm, 1), 1), "B");

    played.tick(
        {down(Control::enter), pointer_at({1, 1}), {.control = Control::left_stick_up, .level = 0.1f, .pad = 5}});
    EXPECT_EQ(played.input(0).device(), InputDevice::playstation);
    EXPECT_EQ(control_for(world, actions::confirm, 1), Control::enter);
    played.tick({unplug(4)});
    EXPECT_EQ(played.input(0).device(), InputDevice::keyboard);
    EXPECT_EQ(used.size(), 4u);
}

TEST(DeadZones, FollowTheSettingsAtOnceWhateverTheyHold) {
    Game game = make_game();
    game.bind(jump, {Control::right_trigger});
    Played played{game};
    played.tick({plug(0), tilt(Control::right_stick_right, 0.4f), tilt(Control::right_trigger, 0.15f)});
    EXPECT_GT(played.input().vector(aim).x, 0);
    EXPECT_EQ(played.input().axis(jump), 0);
    played.sim.world().get<Settings>().stick_dead_zone = 0.5f;
    played.sim.world().get<Settings>().trigger_dead_zone = NAN;
    played.tick();
    EXPECT_EQ(played.input().vector(aim).x, 0);
    EXPECT_GT(played.input().axis(jump), 0);
    played.sim.world().get<Settings>().stick_dead_zone = 7;
    played.tick({tilt(Control::right_stick_right, 1)});
    EXPECT_EQ(played.input().vector(aim).x, 1);
}

TEST(Clashes, ARebindingReportsThemAndUnbindingEndsOne) {
    Played played{2};
    const auto& ended = played.sim.log<RebindEnded>();
    const auto rebind = [&](Action action, int player, const DeviceEvent& press) {
        played.sim.world().send(RebindRequested{action, player});
        played.tick();
        played.tick({press, up(press.control, press.pad)});
        return ended.back().event.clashes;
    };
    played.tick({plug(1), plug(2)});
    EXPECT_THAT(rebind(jump, 0, down(Control::k)), IsEmpty());
    EXPECT_THAT(rebind(jump, 1, down(Control::pad_a, 2)), ElementsAre(Binding{actions::confirm, Control::pad_a, 1}));
    const auto clashes = rebind(jump, 1, down(Control::mouse_left));
    ASSERT_THAT(clashes, ElementsAre(Binding{actions::click, Control::mouse_left, 0}));

    unbind(played.sim.world(), clashes[0]);
    EXPECT_THAT(controls_of(played.sim.world(), actions::click), IsEmpty());
    played.tick({down(Control::mouse_left)});
    EXPECT_TRUE(played.input(1).held(jump) && !played.input(0).held(actions::click));
}

TEST(PointerStick, GivesEachGamepadAPointerThatStaysOnTheScreen) {
    Game game = make_game(2);
    game.bind_pointer(right_stick, 1);
    Played played{game};
    played.tick({pointer_at({5, 5}), plug(1), plug(2)});
    EXPECT_EQ(played.input(1).pointer(), (Vec2{32, 16}));
    played.tick({down(Control::right_stick_right, 2)});
    for (int tick = 1; tick < 15; ++tick) played.tick();
    EXPECT_NEAR(played.input(1).pointer().x, 48, 0.25);
    for (int tick = 0; tick < 60; ++tick) played.tick();
    EXPECT_EQ(played.input(1).pointer(), (Vec2{63, 16}));
    EXPECT_EQ(played.input(0).pointer(), (Vec2{5, 5}));
}

TEST(OwnTextField, LeavesAnotherPlayersKeysAloneUntilItIsOpened) {
    Game game = make_game(2);
    game.scene<Play>().ui(
        [](World& world, Ui& ui) { ui.panel({.player = 1}, [&] { ui.text_field("Name", world.get<Play>().typed); }); });
    Played played{game};
    const DeviceEvent letter{.kind = DeviceEvent::Kind::text, .text = "w"};
    played.tick({down(Control::w), letter, letter});
    played.tick({letter});
    EXPECT_TRUE(played.input(0).held(actions::up));
    EXPECT_EQ(played.sim.world().get<Play>().typed, "");

    played.tick({up(Control::w), down(Control::enter)});
    played.tick({up(Control::enter)});
    played.tick({down(Control::w), letter});
    played.tick();
    EXPECT_FALSE(played.input(0).held(actions::up));
    EXPECT_EQ(played.sim.world().get<Play>().typed, "w");
}

TEST(OwnTextBox, GetsCompositionTextAndEditsInOrderAndItsKeysTriggerNothing) {
    Game game = make_game(2);
    game.state(TextInput{.active = true, .player = 1});
    Played played{game};
    const DeviceEvent compose{.kind = DeviceEvent::Kind::composition, .text = "ね"};
    played.tick({down(Control::j), compose, up(Control::j)});
    EXPECT_EQ(played.input(1).composition(), "ね");
    played.tick({down(Control::enter),
                 {.kind = DeviceEvent::Kind::text, .text = "猫"},
                 {.kind = DeviceEvent::Kind::edit, .edit = TextEdit::select_all},
                 {.kind = DeviceEvent::Kind::paste, .text = "x"},
                 compose});
    EXPECT_EQ(played.input(1).text(), "猫");
    EXPECT_EQ(played.input(1).composition(), "");
    EXPECT_EQ(played.input(1).edits().size(), 1u);
    EXPECT_EQ(played.input(0).text(), "");
    EXPECT_FALSE(played.input(1).held(actions::confirm));
    played.tick();
    EXPECT_EQ(played.input(1).text(), "x");
    EXPECT_EQ(played.sim.world().get<Play>().jumps, 0);

    played.sim.world().get<TextInput>().active = false;
    played.tick();
    EXPECT_EQ(played.input(1).composition(), "");
}

} // namespace reprise::test::app
