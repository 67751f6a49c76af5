#include "ui/player.hpp"

#include <gmock/gmock.h>

namespace reprise::test::focus {

void keypad(World&, Ui& ui) {
    ui.column([&] {
        for (int row = 0; row < 3; ++row) {
            ui.row([&] {
                for (int column = 1; column <= 3; ++column) ui.button(row * 3 + column, {.width = 20});
            });
        }
        ui.button("OK");
    });
}

TEST(Focus, MovesToTheNeighbourOnTheScreenAndWrapsAround) {
    using namespace actions;
    const std::pair<Action, std::string_view> moves[] = {{right, "2"}, {down, "5"},  {right, "6"}, {right, "4"},
                                                         {down, "7"},  {down, "OK"}, {left, "OK"}, {down, "2"},
                                                         {up, "OK"},   {up, "8"}};
    Player player{keypad};
    for (const auto& [action, expected] : moves) {
        player.tap(action);
        EXPECT_EQ(player.focus(), expected) << action.name.view();
    }
    EXPECT_TRUE(player.heard_by_game.empty());
}

TEST(Focus, LeavesCancelAndPauseToTheGame) {
    Player player{keypad};
    player.tap(actions::cancel);
    player.tap(actions::pause);
    EXPECT_EQ(player.heard_by_game.size(), 2);
}

TEST(Focus, AHeldDirectionRepeatsAndStopsAtTheEnd) {
    Player player{item_menu, form_with_items(5)};
    const Theme theme;
    player.sim.press(actions::down);
    player.sim.step(theme.repeat_delay);
    EXPECT_EQ(player.focus(), "item 1");
    player.sim.step();
    EXPECT_EQ(player.focus(), "item 2");
    player.sim.step(theme.repeat_interval - 1);
    EXPECT_EQ(player.focus(), "item 2");
    player.sim.step();
    EXPECT_EQ(player.focus(), "item 3");
    player.sim.step(7 * theme.repeat_interval);
    EXPECT_EQ(player.focus(), "item 4");
}

TEST(Focus, AStickMovesItOnceItIsHalfwayOver) {
    Player player{item_menu, form_with_items(3)};
    player.plug_in_gamepad(0);
    for (const float tilt : {0.2f, 0.4f, 0.7f, 0.9f, 0.0f}) player.sim.step({.actions = {{actions::down, {tilt, 0}}}});
    player.sim.step(60);
    EXPECT_EQ(player.focus(), "item 1");
}

TEST(Focus, FollowsThePointerOnlyWhenThatMoves) {
    Player player{item_menu, form_with_items(3)};
    player.point(player.area("item 1").center());
    EXPECT_EQ(player.focus(), "item 1");
    player.tap(actions::down);
    EXPECT_EQ(player.focus(), "item 2");
}

TEST(Focus, IsNotTakenByAPointerThatAMenuOpensUnder) {
    Player player{item_menu};
    player.point({160, 90});
    player.form() = form_with_items(3);
    player.sim.step(3);
    ASSERT_TRUE(player.area("item 1").contains({160, 90}));
    EXPECT_EQ(player.focus(), "item 0");
}

TEST(Focus, SurvivesChangesToTheMenu) {
    const std::pair<std::vector<std::string>, std::string_view> changes[] = {
        {{"new", "item 0", "item 1", "item 2"}, "item 1"},
        {{"item 1", "item 2"}, "item 1"},
        {{"item 0", "renamed", "item 1"}, "renamed"},
        {{"item 0", "item 2"}, "item 2"},
        {{"item 0"}, "item 0"},
        {{}, ""},
    };
    for (const auto& [items, expected] : changes) {
        Player player{item_menu, form_with_items(3)};
        player.tap(actions::down);
        player.form().items = items;
        player.sim.step();
        EXPECT_EQ(player.focus(), expected);
    }
}

TEST(Focus, StartsAfreshOnAPageWithAnotherId) {
    Player player{[](World& world, Ui& ui) {
        bool& second = world.get<Form>().flag;
        ui.panel({.id = second ? "second" : "first"}, [&] {
            ui.button("Top");
            if (ui.button("Turn")) second = !second;
        });
    }};
    player.click("Turn");
    EXPECT_TRUE(player.form().flag);
    EXPECT_EQ(player.focus(), "Top");
}

void long_list(World& world, Ui& ui) {
    ui.panel([&] {
        ui.button("Above");
        ui.list({.height = 51}, [&] { item_buttons(world, ui); });
        ui.button("Below", Chosen{-1});
    });
}

bool shows(const Player& player, std::string_view item) {
    const Rect area = player.area(item);
    return area.y >= player.area("Above").bottom() && area.bottom() <= player.area("Below").y;
}

TEST(List, KeysWalkThroughItAllAndKeepTheFocusInView) {
    Player player{long_list, form_with_items(12)};
    for (const std::string& item : form_with_items(12).items) {
        player.tap(actions::down);
        EXPECT_EQ(player.focus(), item);
        EXPECT_TRUE(shows(player, item)) << item;
    }
    player.tap(actions::down);
    EXPECT_EQ(player.focus(), "Below");
    player.tap(actions::up, 12, 1);
    EXPECT_EQ(player.focus(), "item 0");
    EXPECT_TRUE(shows(player, "item 0"));
}

TEST(List, AloneItWrapsFromEndToEnd) {
    Player player{[](World& world, Ui& ui) { ui.list({.height = 40}, [&] { item_buttons(world, ui); }); },
                  form_with_items(30)};
    player.tap(actions::up);
    EXPECT_EQ(player.focus(), "item 29");
    player.tap(actions::down);
    EXPECT_EQ(player.focus(), "item 0");
}

TEST(List, TheWheelScrollsItAndNotTheGame) {
    Rulebook rules = rules_with(long_list);
    rules.scene<Form>().system([](World& world) { world.get<Form>().changes += world.input().scroll() != Vec2{}; });
    Player player{rules, form_with_items(12)};
    const Rect top = player.area("item 0");
    player.scroll(1);
    EXPECT_EQ(player.area("item 0"), top);
    player.point(top.center());
    player.scroll(100);
    player.sim.step(5);
    EXPECT_TRUE(shows(player, "item 11"));
    player.click(top.center());
    EXPECT_THAT(player.choices(), testing::ElementsAre(9));
    EXPECT_EQ(player.form().changes, 1);
}

TEST(List, ItsThumbCanBeDragged) {
    Player player{long_list, form_with_items(12)};
    const Vec2 thumb{player.area("Above").right() - 2, player.area("item 0").y + 2};
    player.sim.press(actions::click);
    player.point(thumb);
    EXPECT_TRUE(shows(player, "item 0"));
    player.point(thumb + Vec2{50, 200});
    EXPECT_TRUE(shows(player, "item 11"));
    player.sim.release(actions::click);
    player.sim.step();
    player.point(thumb);
    EXPECT_TRUE(shows(player, "item 11"));
}

TEST(List, WhatIsScrolledOutOfViewCannotBeClicked) {
    Player player{long_list, form_with_items(12)};
    player.click("item 3");
    player.click("item 5");
    EXPECT_THAT(player.choices(), testing::ElementsAre(-1));
}

TEST(List, ScrollsBackWhenItShrinks) {
    Player player{long_list, form_with_items(12)};
    player.tap(actions::down, 12);
    player.form().items.resize(2);
    player.sim.step();
    EXPECT_TRUE(shows(player, "item 0"));
}

TEST(List, OfTextIsScrolledByKeysBeforeTheFocusMovesOn) {
    Player player{[](World&, Ui& ui) {
        ui.panel([&] {
            ui.list({.height = 33, .gap = 0}, [&] {
                for (int line = 0; line < 5; ++line) ui.label({"line ", line});
            });
            ui.button("Back");
        });
    }};
    const Rect top = player.area("line 0");
    player.tap(actions::down, 2);
    EXPECT_EQ(player.area("line 2"), top);
    EXPECT_EQ(player.focus(), "");
    player.tap(actions::down);
    EXPECT_EQ(player.focus(), "Back");
}

} // namespace reprise::test::focus
