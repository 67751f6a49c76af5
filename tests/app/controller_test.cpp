#include "app/played.hpp"

#include <reprise/app/controller.hpp>
#include <reprise/sim/simulation.hpp>
#include <reprise/ui/ui.hpp>

namespace reprise::test::app {

TEST(Controller, APressReleasedWithinTheFrameIsHeldForOneTick) {
    Played played;
    played.tick({down(Control::j), up(Control::j)});
    EXPECT_TRUE(played.input().pressed(jump) && played.input().held(jump));
    played.tick();
    EXPECT_FALSE(played.input().pressed(jump) || played.input().held(jump));
    EXPECT_TRUE(played.input().released(jump));
}

TEST(Controller, EachOfManyPressesReachesExactlyOneTickHoweverTheyFallIntoFrames) {
    Played played;
    Random random{7};
    int presses = 0, ticks_with_a_press = 0;
    bool is_down = false;
    for (int tick = 0; tick < 1500; ++tick) {
        for (int left = tick < 500 ? random.between(0, 3) : 0; left > 0; --left) {
            is_down = !is_down;
            presses += is_down ? 1 : 0;
            played.controller.take(is_down ? down(Control::j) : up(Control::j));
        }
        played.tick();
        ticks_with_a_press += played.input().pressed(jump) ? 1 : 0;
    }
    EXPECT_GT(presses, 300);
    EXPECT_EQ(ticks_with_a_press, presses);
    EXPECT_EQ(played.sim.world().get<Play>().jumps, presses);
}

TEST(Controller, AnActionIsHeldUntilAllOfItsKeysAreUp) {
    Played played;
    played.tick({down(Control::a)});
    played.tick({down(Control::left), up(Control::a)});
    EXPECT_TRUE(played.input().held(actions::left));
    EXPECT_FALSE(played.input().pressed(actions::left));
    played.tick({up(Control::left)});
    EXPECT_FALSE(played.input().held(actions::left));
}

struct NameEntry {
    std::string name{};
    std::vector<std::string> submitted{};
};

TEST(Controller, AKeyThatTypesIntoAFieldIsNoCommandAndOtherKeysKeepTheirOrder) {
    Game game{{.title = "names"}};
    game.bind(actions::confirm, {Control::z});
    game.first_scene<NameEntry>().scene<NameEntry>().ui([](World& world, Ui& ui) {
        NameEntry& entry = world.get<NameEntry>();
        if (ui.text_field("Name", entry.name).submitted) entry.submitted.push_back(entry.name);
    });
    Simulation sim{game};
    sim.start();
    Controller controller{game};
    const auto text = [](const char* typed) { return DeviceEvent{.kind = DeviceEvent::Kind::text, .text = typed}; };
    for (const DeviceEvent& event :
         {down(Control::z), text("z"), up(Control::z), down(Control::left), up(Control::left), down(Control::a),
          text("a"), up(Control::a), down(Control::enter), up(Control::enter), down(Control::space), text(" ")})
        controller.take(event);
    for (int tick = 0; tick < 8; ++tick) {
        controller.fill(sim.next_input(), sim.world());
        sim.step();
    }
    EXPECT_EQ(sim.world().get<NameEntry>().submitted, std::vector<std::string>{"az"});
}

TEST(Controller, OppositeKeysOfAnAxisCancel) {
    Played played;
    played.tick({down(Control::q)});
    EXPECT_EQ(played.input().axis(steer), -1);
    played.tick({down(Control::e)});
    EXPECT_EQ(played.input().axis(steer), 0);
}

TEST(Controller, AClickIsSeenWhereItHappened) {
    Played played;
    const auto& clicks = played.sim.log<Clicked>();
    played.tick({pointer_at({1, 1}), pointer_at({5, 6}), down(Control::mouse_left), pointer_at({40, 20})});
    played.tick();
    ASSERT_EQ(clicks.size(), 1u);
    EXPECT_EQ(clicks[0].event.at, (Vec2{5, 6}));
    EXPECT_EQ(played.input().pointer(), (Vec2{40, 20}));
}

TEST(Controller, ThePointerComesInSixteenthsAndASlowScrollIsNotLost) {
    Played played;
    played.tick({pointer_at({1.33f, -2.01f})});
    EXPECT_EQ(played.input().pointer(), (Vec2{1.3125f, -2}));
    float scrolled = 0;
    for (int tick = 0; tick < 100; ++tick) {
        played.tick({{.kind = DeviceEvent::Kind::scroll, .position = {0, 0.01f}}});
        scrolled += played.input().scroll().y;
    }
    EXPECT_EQ(scrolled, 1);
}

TEST(Controller, AStickHasARoundDeadZoneAndKeepsItsAngle) {
    Played played;
    played.tick({plug(0), tilt(Control::right_stick_right, 0.1f), tilt(Control::right_stick_up, 0.1f)});
    EXPECT_EQ(played.input().vector(aim), Vec2{});
    played.tick({tilt(Control::right_stick_right, 1)});
    EXPECT_NEAR(length(played.input().vector(aim)), 1, 0.01);
    EXPECT_NEAR(angle_of(played.input().vector(aim)), angle_of({1, -0.1f}), 0.01);
}

TEST(Controller, AStickThatTremblesAtTheThresholdPressesOnce) {
    Played played;
    const auto& presses = played.sim.log<ActionPressed>();
    played.tick({plug(0)});
    for (const float level : {0.6f, 0.55f, 0.6f, 0.54f, 0.61f}) played.tick({tilt(Control::left_stick_down, level)});
    EXPECT_EQ(presses.size(), 1u);
    played.tick({tilt(Control::left_stick_down, 0.3f)});
    EXPECT_FALSE(played.input().held(actions::down));
}

TEST(Controller, TwoPlayersShareTheKeyboardAndGetAGamepadEach) {
    Played played{2};
    played.tick({plug(7), plug(9), down(Control::w), down(Control::right), down(Control::pad_x, 9)});
    EXPECT_EQ(played.input(0).direction(), (Vec2{0, -1}));
    EXPECT_EQ(played.input(1).direction(), (Vec2{1, 0}));
    EXPECT_FALSE(played.input(0).held(jump));
    EXPECT_TRUE(played.input(1).held(jump));
}

TEST(Controller, AGamepadThatLeavesLetsGoAndTheNextTakesItsPlace) {
    Played played{2};
    const auto& left = played.sim.log<DeviceLeft>();
    played.tick({plug(7), plug(9), down(Control::pad_x, 7), unplug(7)});
    EXPECT_TRUE(played.input(0).held(jump));
    played.tick();
    EXPECT_FALSE(played.input(0).held(jump) || played.input(0).has_gamepad());
    ASSERT_EQ(left.size(), 1u);
    EXPECT_EQ(left[0].event.player, 0);
    played.tick({plug(12), down(Control::pad_x, 12)});
    EXPECT_TRUE(played.input(0).held(jump) && played.input(0).has_gamepad());
}

TEST(Rebinding, TheNextKeyReplacesTheKeysKeepsTheGamepadAndDoesNothingElse) {
    Played played;
    const auto& ended = played.sim.log<RebindEnded>();
    played.sim.world().send(RebindRequested{jump});
    played.tick();
    played.tick({down(Control::p)});
    played.tick();
    EXPECT_FALSE(played.input().held(jump) || played.input().held(actions::pause));
    EXPECT_THAT(controls_of(played.sim.world(), jump), ElementsAre(Control::p, Control::pad_x));
    ASSERT_EQ(ended.size(), 1u);
    EXPECT_EQ(ended[0].event.control, Control::p);

    played.tick({up(Control::p), down(Control::j)});
    EXPECT_FALSE(played.input().held(jump));
    played.tick({down(Control::p)});
    EXPECT_TRUE(played.input().pressed(jump));

    played.sim.world().get<Settings>().controls.clear();
    EXPECT_THAT(controls_of(played.sim.world(), jump), ElementsAre(Control::j, Control::pad_x));
}

TEST(Rebinding, OneEndOfAnAxisCanChangeAlone) {
    Played played;
    played.sim.world().send(RebindRequested{steer, 0, {-1, 0}});
    played.tick();
    played.tick({down(Control::z), up(Control::z)});
    played.tick({down(Control::z)});
    EXPECT_EQ(played.input().axis(steer), -1);
    EXPECT_THAT(controls_of(played.sim.world(), steer), ElementsAre(Control::z, Control::e));
}

TEST(Rebinding, EscapeKeepsTheOldControlsAndDoesNotReachTheGame) {
    Played played;
    played.sim.world().send(RebindRequested{jump});
    played.tick();
    played.tick({down(Control::escape)});
    EXPECT_FALSE(played.sim.quit_requested());
    EXPECT_FALSE(played.sim.world().get<Controls>().rebinding);
    EXPECT_THAT(played.sim.world().get<Settings>().controls, IsEmpty());
}

TEST(Rebinding, ASettingForAnActionThatTheGameLacksIsAWarning) {
    Played played;
    played.sim.world().get<Settings>().controls = {{Action{"Jump"}, Control::k}};
    testing::internal::CaptureStderr();
    played.tick();
    played.tick({down(Control::j)});
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::MatchesRegex("[^\n]*\"Jump\"[^\n]*nearest is \"jump\"\n"));
    EXPECT_TRUE(played.input().held(jump));
}

TEST(Rebinding, ControlsHaveLabels) {
    EXPECT_EQ(label_of(Control::left_shift), "Left Shift");
    EXPECT_EQ(label_of(Control::digit_7), "7");
    EXPECT_EQ(label_of(Control::pad_a), "Pad A");
}

TEST(Game, RefusesWhatItCannotServe) {
    struct Odd {
        std::vector<int> list{};
    };
    EXPECT_THAT(error_of([] { Game{}.bind(jump, {Control::j}, 1); }), HasSubstr("GameOptions::players is 1"));
    EXPECT_THAT(error_of([] { Game{{.size = {0, 10}}}; }), HasSubstr("GameOptions::size is 0 by 10"));
    EXPECT_THAT(error_of([] { Game{}.flags<Odd>(); }), HasSubstr("Odd::list cannot be a flag"));
    EXPECT_THAT(error_of([] { Game{}.flags<Flags>({{"sped", ""}}); }), HasSubstr("the nearest is \"speed\""));
}

} // namespace reprise::test::app
