#include "ui/player.hpp"

namespace reprise::test::fields {

void sliders(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    ui.panel([&] {
        form.changes += ui.slider("Volume", form.volume);
        ui.slider("Level", form.level, {.low = 1, .high = 10, .step = 2});
    });
}

/// A point that far along a slider's track, or a text field's box.
Vec2 along(Rect control, float fraction) {
    const Theme theme;
    return {control.right() - theme.control_padding.x - theme.field_width * (1 - fraction), control.center().y};
}

TEST(Slider, KeysMoveItByExactStepsAndStopAtItsEnds) {
    Player player{sliders};
    player.tap(actions::left, 4);
    EXPECT_EQ(player.form().volume, 0.3f);
    player.plug_in_gamepad(1);
    player.sim.press(actions::right, 1);
    player.sim.step(200);
    EXPECT_EQ(player.form().volume, 1);
    EXPECT_EQ(player.form().changes, 4 + 14);
}

TEST(Slider, OfAnIntReachesAnEndThatIsNotOnAStep) {
    Player player{sliders};
    player.tap(actions::down);
    for (const int expected : {5, 7, 9, 10, 10}) {
        player.tap(actions::right);
        EXPECT_EQ(player.form().level, expected);
    }
    player.tap(actions::left);
    EXPECT_EQ(player.form().level, 9);
}

TEST(Slider, FollowsADragEvenOffItsTrack) {
    Player player{sliders};
    const Rect area = player.area("Volume");
    player.click(area.position() + Vec2{8, 5});
    EXPECT_EQ(player.form().volume, 0.5f) << "a click on its text";

    player.sim.press(actions::click);
    player.point(along(area, 0.27f));
    EXPECT_EQ(player.form().volume, 0.25f);
    player.point(along(player.area("Level"), 2));
    EXPECT_EQ(player.form().volume, 1);
    player.sim.release(actions::click);
    player.sim.step();
    player.point(along(area, 0));
    EXPECT_EQ(player.form().volume, 1);
    EXPECT_EQ(player.form().level, 3);
    EXPECT_TRUE(player.heard_by_game.empty());
}

TEST(Slider, LeavesAValueOutOfRangeAloneUntilItIsUsed) {
    Player player{sliders, {.volume = 7}};
    player.sim.step(3);
    EXPECT_EQ(player.form().volume, 7);
    player.tap(actions::left);
    EXPECT_EQ(player.form().volume, 0.95f);
}

void name_entry(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    ui.panel([&] {
        const TextFieldResult result = ui.text_field("Name", form.name, {.max_length = 6});
        form.changes += result.changed;
        form.submissions += result.submitted;
        ui.button("Done");
    });
}

TEST(TextField, EditsWholeCharactersUpToItsLength) {
    Player player{name_entry};
    player.type("Zoë\n\t€");
    EXPECT_EQ(player.form().name, "Zoë€");
    player.tap(actions::left);
    player.type("\be");
    EXPECT_EQ(player.form().name, "Zoe€");
    player.tap(actions::right, 3);
    player.type("1234");
    EXPECT_EQ(player.form().name, "Zoe€12");
    player.type("5");
    EXPECT_EQ(player.form().changes, 3);
    player.type("\b\b\b\b\b\b\b\b");
    EXPECT_EQ(player.form().name, "");
}

TEST(TextField, NoKeyReachesTheGameUntilItIsSubmitted) {
    static constexpr Action walk{"walk"};
    Rulebook rules = rules_with(name_entry);
    rules.action(walk, ActionKind::vector).scene<Form>().system([](World& world) {
        world.get<Form>().flag |= !world.input().text().empty() || world.input().vector(walk) != Vec2{};
    });
    Player player{rules};
    const auto& typed = player.sim.log<TextTyped>();

    // By default S is also `down`, P is `pause` and the space bar is `confirm`.
    player.sim.step({.actions = {{actions::down, {1, 0}}, {walk, {0, 1}}}, .text = "s"});
    player.sim.step(60);
    player.sim.step({.actions = {{actions::down}, {walk}, {actions::pause, {1, 0}}}, .text = "p"});
    player.sim.tap(actions::confirm);
    player.type(" ");
    player.sim.step();
    EXPECT_EQ(player.form().submissions, 0);
    player.tap(actions::confirm);

    EXPECT_EQ(player.form().name, "sp ");
    EXPECT_EQ(player.form().submissions, 1);
    EXPECT_EQ(player.focus(), "Name");
    EXPECT_FALSE(player.form().flag);
    EXPECT_TRUE(typed.empty());
    EXPECT_TRUE(player.heard_by_game.empty());
}

TEST(TextField, AConfirmOnTheTickThatTypesSubmitsTheWholeText) {
    Player player{name_entry};
    player.sim.tap(actions::confirm);
    player.type("ab");
    EXPECT_EQ(player.form().name, "ab");
    EXPECT_EQ(player.form().submissions, 1);
}

TEST(TextField, OnlyTheActionsOfTheTypedKeysAreIgnored) {
    Player player{name_entry};
    player.sim.tap(actions::down);
    player.type("s");
    player.sim.step();
    EXPECT_EQ(player.focus(), "Name");
    player.sim.tap(actions::down);
    player.type("x");
    EXPECT_EQ(player.focus(), "Done");
    EXPECT_EQ(player.form().name, "sx");
}

TEST(TextField, AnotherPlayersGamepadCountsOnTheTickThatTypes) {
    Player player{name_entry};
    player.plug_in_gamepad(1);
    player.type("a");
    player.sim.tap(actions::confirm, 1);
    player.type(" ");
    EXPECT_EQ(player.form().name, "a ");
    EXPECT_EQ(player.form().submissions, 1);
}

TEST(TextField, AClickOnTheTickThatTypesLosesNeither) {
    Player player{name_entry};
    player.type("a");
    const auto& uses = player.sim.log<WidgetUsed>();
    player.sim.next_input().text = "b";
    player.click("Done");
    EXPECT_EQ(player.form().name, "ab");
    ASSERT_EQ(uses.size(), 2u);
    EXPECT_EQ(uses[1].event.widget, "Done");
}

TEST(TextField, CancelEndsEditingBeforeTheGameHearsOne) {
    Player player{name_entry};
    player.type("a");
    player.tap(actions::cancel);
    EXPECT_TRUE(player.heard_by_game.empty());
    player.tap(actions::cancel);
    EXPECT_EQ(player.heard_by_game.size(), 1);
    EXPECT_EQ(player.form().submissions, 0);
}

TEST(TextField, AnArrowLeavesIt) {
    Player player{name_entry};
    player.type("a");
    player.tap(actions::down);
    player.type("b");
    EXPECT_EQ(player.focus(), "Done");
    EXPECT_EQ(player.form().name, "a");
}

TEST(TextField, AClickPlacesTheCaretAndOneElsewhereEndsEditing) {
    Player player{name_entry, {.name = "AAA"}};
    const Vec2 box = along(player.area("Name"), 0);
    player.click(box + Vec2{10, 0});
    player.type("x");
    player.click(box);
    player.type("<");
    player.click(box + Vec2{60, 0});
    player.type(">");
    EXPECT_EQ(player.form().name, "<AxAA>");
    player.click(Vec2{1, 1});
    player.tap(actions::pause);
    EXPECT_EQ(player.heard_by_game.size(), 2);
}

TEST(TextField, AGamepadTurnsItsLetters) {
    Player player{name_entry};
    player.plug_in_gamepad(0);
    player.tap(actions::confirm);
    player.tap(actions::up, 2);
    player.tap(actions::right);
    player.tap(actions::up, 5);
    EXPECT_EQ(player.form().name, "BE");
    player.tap(actions::down, 5);
    EXPECT_EQ(player.form().name, "B");
    player.tap(actions::confirm);
    player.tap(actions::down);
    EXPECT_EQ(player.form().submissions, 1);
    EXPECT_EQ(player.focus(), "Done");
}

TEST(TextField, TheGameMayChangeItsTextMeanwhile) {
    Player player{name_entry};
    player.type("abcd");
    player.form().name = "é";
    player.type("!");
    EXPECT_EQ(player.form().name, "é!");
}

} // namespace reprise::test::fields
