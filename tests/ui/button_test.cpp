#include "ui/player.hpp"

#include <reprise/components/sound.hpp>

#include <gmock/gmock.h>

namespace reprise::test::buttons {

using testing::ElementsAre;
using testing::IsEmpty;

struct Dialog {};
constexpr Action attack{"attack"};

TEST(Button, ConfirmOnTheFirstTickPressesTheFirst) {
    Player player{item_menu, form_with_items(3)};
    player.sim.tap(actions::confirm);
    player.sim.step();
    EXPECT_THAT(player.choices(), ElementsAre(0));
    EXPECT_THAT(player.heard_by_game, IsEmpty());
}

TEST(Button, SendsItsValueByMouseKeyboardAndAnyGamepad) {
    Player player{item_menu, form_with_items(3)};
    player.click("item 2");
    player.tap(actions::up);
    player.tap(actions::confirm);
    player.plug_in_gamepad(1);
    player.tap(actions::up, 1, 1);
    player.tap(actions::confirm, 1, 1);
    EXPECT_THAT(player.choices(), ElementsAre(2, 1, 0));
}

TEST(Button, WhatItDoesIsCausedByThePress) {
    Rulebook rules = rules_with([](World& world, Ui& ui) {
        if (ui.button("Open")) world.push(Dialog{});
    });
    rules.scene<Dialog>();
    Player player{rules};
    std::string first_line;
    const Observation tracing = player.sim.trace([&](std::string_view line) {
        if (first_line.empty()) first_line = line;
    });
    const auto& uses = player.sim.log<WidgetUsed>();
    const auto& requests = player.sim.log<SceneChangeRequested>();
    player.tap(actions::confirm);

    ASSERT_EQ(uses.size(), 1);
    ASSERT_EQ(requests.size(), 1);
    EXPECT_EQ(uses[0].event.widget, "Open");
    EXPECT_EQ(requests[0].cause, uses[0].id);
    EXPECT_THAT(first_line, testing::HasSubstr("ActionSwallowed"));
    EXPECT_THAT(first_line, testing::ContainsRegex("\"id\": ?" + std::to_string(uses[0].cause) + ","));
}

TEST(Button, NamesakesAreToldApartEvenAcrossScreens) {
    Rulebook rules = rules_with([](World&, Ui& ui) {
        for (int i = 0; i < 2; ++i) ui.button("Buy", Chosen{i});
    });
    rules.scene<Form>().ui([](World&, Ui& ui) { ui.button("Buy", Chosen{2}); });
    Player player{rules};
    for (int i = 0; i < 3; ++i) {
        player.tap(actions::confirm);
        player.tap(actions::down);
    }
    EXPECT_THAT(player.choices(), ElementsAre(0, 1, 2));
}

TEST(Button, AClickOnItNeverReachesTheGame) {
    Rulebook rules = rules_with(item_menu);
    rules.action(attack).scene<Form>().system([](World& world) {
        const Input input = world.input();
        world.get<Form>().changes += input.held(actions::click) || input.released(actions::click) || input.held(attack);
    });
    Player player{rules, form_with_items(2)};
    const auto& releases = player.sim.log<ActionReleased>();

    // As when one mouse button is bound to both.
    player.sim.next_input().pointer = player.area("item 1").center();
    for (const Action action : {attack, actions::click}) player.sim.press(action);
    player.sim.step();
    player.point({2, 2});
    for (const Action action : {attack, actions::click}) player.sim.release(action);
    player.sim.step(2);
    const Vec2 on_panel = player.area("item 0").position() - Vec2{3, 3};
    player.click(on_panel);

    EXPECT_TRUE(pointer_on_widget(player.sim.world()));
    EXPECT_THAT(player.choices(), ElementsAre(1));
    EXPECT_THAT(player.heard_by_game, IsEmpty());
    EXPECT_THAT(releases, IsEmpty());
    EXPECT_EQ(player.form().changes, 0);

    player.click(Vec2{2, 2});
    EXPECT_FALSE(pointer_on_widget(player.sim.world()));
    EXPECT_EQ(player.heard_by_game.size(), 1);
    EXPECT_EQ(player.form().changes, 2);
}

TEST(Button, OnAHudItLeavesTheKeysAndOtherClicksToTheGame) {
    Player player{[](World&, Ui& ui) {
        ui.label("Score");
        ui.button("Map", Chosen{}, {.focusable = false});
    }};
    player.tap(actions::down);
    player.tap(actions::confirm);
    player.click("Score");
    player.click("Map");
    EXPECT_EQ(player.heard_by_game.size(), 3);
    EXPECT_EQ(player.chosen.size(), 1);
    EXPECT_EQ(player.focus(), "");
}

TEST(Button, WorksDuringAHitStop) {
    Player player{item_menu, form_with_items(2)};
    player.sim.world().clock().held_for = 20;
    player.sim.step();
    player.click("item 1");
    EXPECT_THAT(player.choices(), ElementsAre(1));
    EXPECT_THAT(player.heard_by_game, IsEmpty());
}

TEST(Button, EachOutcomeHasItsSoundAndADisabledOneDoesNothing) {
    constexpr Sound moved{asset_id("move")}, pressed{asset_id("press")}, refused{asset_id("refuse")};
    Rulebook rules = rules_with([](World&, Ui& ui) {
        ui.button("Locked", Chosen{0}, {.enabled = false});
        ui.button("Open", Chosen{1});
    });
    rules.state(Theme{.move_sound = moved, .press_sound = pressed, .refuse_sound = refused});
    Player player{rules};
    std::vector<Sound> sounds;
    const Observation listening =
        player.sim.observe<PlaySound>([&](const World&, const PlaySound& play) { sounds.push_back(play.sound); });

    player.tap(actions::confirm);
    player.tap(actions::up);
    player.tap(actions::confirm);
    player.click("Locked");
    EXPECT_THAT(player.choices(), ElementsAre(1));
    EXPECT_THAT(sounds, ElementsAre(pressed, moved, refused, refused));
}

TEST(Button, OnePressOpensADialogAndDoesNotAlsoAnswerIt) {
    Rulebook rules = rules_with([](World& world, Ui& ui) {
        ui.button("Other", Chosen{0});
        if (ui.button("Open", {.first_focus = true})) world.push(Dialog{}, {.ticks = true, .gets_input = true});
    });
    rules.scene<Dialog>().ui([](World& world, Ui& ui) {
        if (ui.button("Close")) world.pop(Chosen{7});
    });
    Player player{rules};
    player.sim.press(actions::confirm);
    player.sim.step(40);
    EXPECT_EQ(player.focus(), "Close");
    player.sim.release(actions::confirm);
    player.sim.step();

    // It lies over "Other", whose scene gets input too.
    player.click("Close");
    EXPECT_THAT(player.choices(), ElementsAre(7));
}

TEST(Button, AGameWideScreenAndAScenesDoNotMixUpTheirButtons) {
    Rulebook rules = rules_with([](World&, Ui& ui) { ui.column([&] { ui.button("Go", Chosen{0}); }); });
    rules.ui([](World&, Ui& ui) { ui.button("Go", Chosen{1}, {.focusable = false}); });
    Player player{rules};
    player.sim.step();
    player.click("Go");
    player.click(widget_area(player.sim.world().game_wide(), "Go")->center());
    EXPECT_THAT(player.choices(), ElementsAre(0, 1));
}

TEST(Button, SeveralPressesOfItOnOneTickAreOne) {
    Player player{item_menu, form_with_items(1)};
    player.sim.tap(actions::confirm, 0);
    player.sim.tap(actions::confirm, 1);
    player.click("item 0");
    EXPECT_THAT(player.choices(), ElementsAre(0));
    EXPECT_TRUE(player.heard_by_game.empty());
}

TEST(Button, PressesOfTwoControlsOnOneTickTakeTheirTurns) {
    Player player{[](World&, Ui& ui) {
        ui.button("Map", Chosen{0}, {.focusable = false});
        ui.button("Buy", Chosen{1});
    }};
    player.sim.tap(actions::confirm);
    player.click("Map");
    ASSERT_THAT(player.choices(), ElementsAre(0, 1));
    EXPECT_EQ(player.chosen[1].tick, player.chosen[0].tick + 1);
}

TEST(Button, IsPressedThoughANumberInItsTextHasJustChanged) {
    Player player{[](World& world, Ui& ui) {
        for (int i = 0; i < 2; ++i) ui.button({"Skip in ", 100 - world.run_tick()}, Chosen{i});
    }};
    player.tap(actions::down);
    player.tap(actions::confirm);
    EXPECT_THAT(player.choices(), ElementsAre(1));
}

TEST(Button, ThatHasJustGoneDoesNotPassItsPressToAnother) {
    for (const std::vector<std::string>& items : {std::vector<std::string>{"item 1"}, {"poison", "item 1"}}) {
        Player player{item_menu, form_with_items(2)};
        player.form().items = items;
        player.tap(actions::confirm);
        EXPECT_THAT(player.choices(), IsEmpty());
    }
}

TEST(Button, ShowsWhatItChangesWhileTheClockIsHeld) {
    Player player{[](World& world, Ui& ui) {
        int& level = world.get<Form>().level;
        if (ui.button({"Level ", level})) ++level;
    }};
    player.sim.world().clock().held = true;
    player.sim.step();
    player.tap(actions::confirm, 3);
    EXPECT_EQ(player.focus(), "Level 6");
}

TEST(Button, AnErrorInItsScreenNamesTheScreen) {
    Rulebook rules;
    rules.scene<Form>().ui([](World&, Ui& ui) { ui.button("Fail") ? throw Error("oops") : void(); }, "menu");
    Player player{rules};
    EXPECT_THAT([&] { player.tap(actions::confirm); },
                testing::ThrowsMessage<Error>(testing::HasSubstr("oops (in the screen \"menu\" at ")));
}

TEST(Button, APausedScreenIsGone) {
    Rulebook rules;
    rules.scene<Form>().ui(item_menu, "menu");
    Player player{rules, form_with_items(1)};
    player.sim.world().pause("menu");
    player.sim.step();
    player.tap(actions::confirm);
    EXPECT_FALSE(widget_area(player.sim.world(), "item 0"));
    EXPECT_EQ(player.heard_by_game.size(), 1);
}

TEST(Card, IsPressedAnywhereOnItsFace) {
    Player player{[](World& world, Ui& ui) {
        ui.row([&] {
            for (int i = 0; i < 3; ++i) {
                if (ui.card({"card ", i}, {}, [&] { ui.label({"face ", i}); })) world.send(Chosen{i});
            }
        });
    }};
    player.click("face 2");
    player.tap(actions::left);
    player.tap(actions::confirm);
    EXPECT_THAT(player.choices(), ElementsAre(2, 1));
}

TEST(Checkbox, GrowsWithTheText) {
    const auto width_with = [](float size) {
        Rulebook rules = rules_with([](World& world, Ui& ui) {
            ui.checkbox("A", world.get<Form>().flag);
            ui.button("B");
        });
        Player player{rules.state(Theme{.text = {.size = size}})};
        return player.area("A").width - player.area("B").width - Theme{}.control_padding.x;
    };
    EXPECT_EQ(width_with(48), 6 * width_with(8));
}

TEST(Checkbox, TogglesByMouseKeyboardAndGamepad) {
    Player player{[](World& world, Ui& ui) {
        Form& form = world.get<Form>();
        form.changes += ui.checkbox("Flag", form.flag);
    }};
    player.click("Flag");
    EXPECT_TRUE(player.form().flag);
    player.tap(actions::confirm);
    EXPECT_FALSE(player.form().flag);
    player.plug_in_gamepad(2);
    player.tap(actions::confirm, 1, 2);
    EXPECT_TRUE(player.form().flag);
    EXPECT_EQ(player.form().changes, 3);
}

} // namespace reprise::test::buttons
