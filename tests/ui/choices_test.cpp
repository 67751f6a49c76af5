#include "ui/player.hpp"

#include <gmock/gmock.h>

namespace reprise::test::choices {

using testing::ElementsAre;
using testing::IsEmpty;

void quality_menu(World& world, Ui& ui) {
    Form& form = world.get<Form>();
    ui.panel([&] {
        form.changes += ui.dropdown("Quality", form.level, form.items);
        ui.button("Done", Chosen{1});
    });
}

class Dropdown : public testing::Test, public Player {
protected:
    Dropdown() : Player(quality_menu, form_with_items(20)) {}

    bool is_open() const { return widget_area(sim.world(), "item 0").has_value(); }
};

TEST_F(Dropdown, KeysOpenItAtTheChoiceAndStayInItUntilOneIsMade) {
    EXPECT_FALSE(is_open());
    tap(actions::confirm);
    EXPECT_EQ(focus(), "item 3");
    tap(actions::up, 4);
    tap(actions::left);
    EXPECT_EQ(focus(), "item 19");
    EXPECT_EQ(form().level, 3);
    tap(actions::confirm);
    EXPECT_EQ(form().level, 19);
    EXPECT_EQ(form().changes, 1);
    EXPECT_EQ(focus(), "Quality");
    EXPECT_FALSE(is_open());
    tap(actions::down);
    EXPECT_EQ(focus(), "Done");
}

TEST_F(Dropdown, ItOpensScrolledToTheChoice) {
    form().level = 19;
    sim.step();
    click("Quality");
    EXPECT_TRUE((Rect{0, 0, 320, 180}.contains(area("item 19").center())));
    click("item 18");
    EXPECT_EQ(form().level, 18);
    EXPECT_THAT(choices(), IsEmpty());
}

TEST_F(Dropdown, CancelOrAClickElsewhereOnlyClosesIt) {
    tap(actions::confirm);
    tap(actions::down);
    tap(actions::cancel);
    EXPECT_FALSE(is_open());
    const Vec2 done = area("Done").position() + Vec2{1, 1};
    for (const Vec2 elsewhere : {done, Vec2{1, 1}}) {
        tap(actions::confirm);
        point(elsewhere);
        EXPECT_TRUE(is_open());
        click(elsewhere);
        EXPECT_FALSE(is_open());
    }
    EXPECT_EQ(form().changes, 0);
    EXPECT_THAT(choices(), IsEmpty());
    EXPECT_THAT(heard_by_game, IsEmpty());
}

TEST_F(Dropdown, TwoPlayersWhoConfirmAtOnceOnlyOpenIt) {
    sim.tap(actions::confirm, 1);
    tap(actions::confirm);
    EXPECT_TRUE(is_open());
}

TEST_F(Dropdown, ItsChoicesMayGoWhileItIsOpen) {
    tap(actions::confirm);
    form().items.resize(2);
    sim.step();
    EXPECT_EQ(focus(), "item 1");
    form().items.clear();
    sim.step();
    tap(actions::confirm);
    EXPECT_EQ(focus(), "Quality");
    EXPECT_EQ(form().level, 3);
}

TEST(Dropdowns, EachPlayerHasTheirOwnOpen) {
    Player player{[](World& world, Ui& ui) {
        Form& form = world.get<Form>();
        ui.panel({.anchor = Anchor::left, .player = 0}, [&] { ui.dropdown("", form.changes, {"A", "B", "C"}); });
        ui.panel({.anchor = Anchor::right, .player = 1}, [&] { ui.dropdown("", form.submissions, {"A", "B", "C"}); });
    }};
    for (const int who : {0, 1}) player.tap(actions::confirm, 1, who);
    for (const int who : {0, 1}) player.tap(actions::down, who + 1, who);
    player.sim.tap(actions::confirm, 1);
    player.tap(actions::confirm);
    EXPECT_EQ(player.form().changes, 1);
    EXPECT_EQ(player.form().submissions, 2);
}

TEST(Tabs, APressTurnsThePageAndTheTabKeepsTheFocus) {
    const detail::Screen screen = [](World& world, Ui& ui) {
        Form& form = world.get<Form>();
        form.changes += ui.tabs(form.level, {"Bag", "Map", "Log"}, {.anchor = Anchor::top_left}, [&] {
            for (int index = 0; index <= form.level; ++index) ui.button({"Entry ", index});
        });
    };
    Player player{screen, {.level = 1}};
    EXPECT_EQ(player.focus(), "Map");
    player.tap(actions::right);
    EXPECT_FALSE(widget_area(player.sim.world(), "Entry 2"));
    player.tap(actions::confirm, 2);
    EXPECT_TRUE(widget_area(player.sim.world(), "Entry 2"));
    EXPECT_EQ(player.focus(), "Log");
    EXPECT_EQ(player.form().changes, 1);

    player.tap(actions::down);
    player.form().level = 0;
    player.sim.step();
    EXPECT_EQ(player.focus(), "Bag") << "a page does not inherit the focus of another";
    player.click("Map");
    EXPECT_EQ(player.form().level, 1);
}

TEST(ModalGroup, TakesAllInputAndGivesTheFocusBack) {
    Player player{[](World& world, Ui& ui) {
        Form& form = world.get<Form>();
        if (form.flag) {
            ui.panel({.modal = true}, [&] {
                if (ui.button("Close")) form.flag = false;
            });
        }
        ui.button("First", Chosen{1});
        if (ui.button("Ask")) form.flag = true;
        if (ui.hotspot("Room", {100, 0, 220, 180})) world.send(Chosen{2});
    }};
    player.click("Ask");
    player.tap(actions::up);
    player.click("First");
    player.click(Vec2{300, 10});
    EXPECT_EQ(player.focus(), "Close");
    EXPECT_THAT(player.choices(), IsEmpty());
    player.click("Close");
    EXPECT_EQ(player.focus(), "Ask");
    player.click(Vec2{300, 10});
    EXPECT_THAT(player.choices(), ElementsAre(2));
}

TEST(ModalGroup, DropsThePressesThatAreQueuedBelowIt) {
    Player player{[](World& world, Ui& ui) {
        Form& form = world.get<Form>();
        if (form.flag) ui.panel({.modal = true}, [&] { ui.button("Close"); });
        ui.button("Buy", Chosen{1});
        if (ui.button("Ask", {.focusable = false})) form.flag = true;
    }};
    player.sim.tap(actions::confirm);
    player.click("Ask");
    EXPECT_EQ(player.focus(), "Close");
    EXPECT_THAT(player.choices(), IsEmpty());
}

} // namespace reprise::test::choices
