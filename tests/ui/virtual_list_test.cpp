#include "ui/player.hpp"

#include "sim/internal.hpp"

#include <gmock/gmock.h>

#include <limits>

namespace reprise::test::virtual_list {

using testing::ElementsAre;

constexpr int pitch = 18;

/// `level` rows, of which five fit. `changes` counts the rows that were declared on the last call.
void long_list(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    form.changes = 0;
    const ListRows rows{.count = form.level, .show = form.flag ? std::optional{form.submissions} : std::nullopt};
    ui.list({.anchor = Anchor::top_left, .width = 150, .height = 5 * pitch - 3}, rows, [&](int row) {
        ++form.changes;
        ui.row([&] {
            ui.label(row, {.width = 90});
            ui.button("Buy", Chosen{row});
        });
    });
}

/// The row that a click on the top line of the list buys.
int top_row(Player& player) {
    player.click(Vec2{100, 10});
    return player.choices().back();
}

float y_of(const Player& player, int row) { return player.area(std::to_string(row)).y - 6; }

TEST(VirtualList, CostsTheSameWhateverItsLength) {
    Player few{long_list, {.level = 100}}, many{long_list, {.level = 100'000}};
    for (Player* player : {&few, &many}) {
        player->point({20, 20});
        player->scroll(40);
    }
    EXPECT_EQ(many.form().changes, few.form().changes);
    EXPECT_LE(many.form().changes, 15);
    EXPECT_LT(many.sim.dump().size(), few.sim.dump().size() + 50);
    EXPECT_LT(detail::save_to_bytes(many.sim).size(), detail::save_to_bytes(few.sim).size() + 300);
}

TEST(VirtualList, KeysWalkThroughItAndWrapAround) {
    Player player{long_list, {.level = 100'000}};
    player.tap(actions::down, 30);
    player.tap(actions::confirm);
    EXPECT_EQ(y_of(player, 30), 4 * pitch);
    player.tap(actions::up, 32);
    player.tap(actions::confirm);
    EXPECT_EQ(y_of(player, 99'998), 3 * pitch);
    EXPECT_THAT(player.choices(), ElementsAre(30, 99'998));
}

TEST(VirtualList, TheFocusSurvivesBeingScrolledFarAway) {
    Player player{long_list, {.level = 100'000}};
    player.tap(actions::down, 20);
    player.point({20, 20});
    player.scroll(50'000);
    player.sim.tap(actions::down);
    player.tap(actions::confirm);
    EXPECT_THAT(player.choices(), ElementsAre(21));
    EXPECT_EQ(y_of(player, 21), 0);
}

TEST(VirtualList, BarWheelAndFingerAreExactAtTheEndOfTheLongest) {
    constexpr int count = std::numeric_limits<int>::max();
    Player player{long_list, {.level = count}};
    player.press_at({152, 6});
    player.point({152, 170});
    player.release();
    EXPECT_EQ(top_row(player), count - 5);
    player.scroll(-0.5f);
    EXPECT_EQ(y_of(player, count - 5), 11);

    player.sim.next_input().of(0).device = InputDevice::touch;
    player.press_at({20, 20});
    player.point({20, 27});
    player.release();
    EXPECT_EQ(y_of(player, count - 5), pitch);
    EXPECT_EQ(top_row(player), count - 6);
}

TEST(VirtualList, ShowsARowAtFirstAndWhenThatChanges) {
    Player player{long_list, {.flag = true, .level = 100'000, .submissions = 70'000}};
    player.tap(actions::confirm);
    EXPECT_THAT(player.choices(), ElementsAre(70'000));
    player.point({20, 20});
    player.scroll(9);
    EXPECT_EQ(top_row(player), 70'011);
    player.form().submissions = 500;
    player.sim.step();
    EXPECT_EQ(top_row(player), 500);
}

TEST(VirtualList, WhenItShrinksTheFocusGoesToItsLastRow) {
    Player player{long_list, {.level = 100'000}};
    player.tap(actions::up);
    player.form().level = 50;
    player.sim.step();
    player.tap(actions::confirm);
    EXPECT_THAT(player.choices(), ElementsAre(49));
    player.form().level = 0;
    player.sim.step();
    EXPECT_EQ(player.form().changes, 0);
    EXPECT_EQ(player.focus(), "");
}

TEST(VirtualList, KeysScrollPastRowsWithNoControl) {
    Player player{[](World&, Ui& ui) {
        ui.list({.height = 50}, {.count = 1001}, [&](int row) {
            if (row % 10 == 0) ui.button(row);
        });
    }};
    for (int taps = 0; taps < 10 && player.focus() == "0"; ++taps) player.tap(actions::down);
    EXPECT_EQ(player.focus(), "10");
}

TEST(VirtualList, HasItsRowsAtOnceWhileTheClockIsHeld) {
    Player player{long_list, {.level = 100'000}};
    player.sim.world().clock().held = true;
    player.point({20, 20});
    player.sim.step();
    player.scroll(900);
    EXPECT_EQ(y_of(player, 1100), 0);
}

} // namespace reprise::test::virtual_list
