#include "ui/player.hpp"

#include "support/allocations.hpp"
#include "support/files.hpp"
#include "ui/internal.hpp"
#include "ui/state.hpp"
#include "world/dirty_flags.hpp"

#include <reprise/sim/monkey.hpp>

#include <gmock/gmock.h>

#include <array>

namespace reprise::test::players {

using testing::ElementsAre;
using testing::IsEmpty;

struct Side {
    bool open = true;
    bool sold_out = false;
    int bought = 0;
    float volume = 0;
    std::string name{};
};

struct Sides {
    std::array<Side, 2> of{};
};

/// The same menu for two players, and below them a shared button if the form's flag is set.
void menus(World& world, Ui& ui) {
    for (const int player : {0, 1}) {
        Side& side = world.get<Sides>().of[player];
        if (!side.open) continue;
        ui.panel({.anchor = Anchor::top, .within = {160.0f * player, 0, 160, 180}, .player = player}, [&] {
            if (!side.sold_out && ui.button("Buy", {.tooltip = "Only one is left"})) {
                ++side.bought;
                side.sold_out = true;
            }
            ui.slider("Volume", side.volume);
            ui.text_field("Name", side.name);
            ui.list({.height = 40}, [&] { item_buttons(world, ui); });
        });
    }
    if (world.get<Form>().flag) ui.column({.anchor = Anchor::bottom}, [&] { ui.button("Start", Chosen{-1}); });
}

class TwoMenus : public testing::Test, public Player {
protected:
    TwoMenus() : Player(rules(), form_with_items(6)) {}

    static Rulebook rules() {
        Rulebook book = rules_with(menus);
        book.state<Sides>();
        return book;
    }

    Side& side(int player) { return sim.world().get<Sides>().of[player]; }
    std::string_view focus_of(int player) const { return focused_widget(sim.world(), player); }
    Vec2 at(std::string_view widget, int player) const { return widget_area(sim.world(), widget, player)->center(); }
    std::optional<int> typist() const {
        const auto field = widgets::focused_text_field(sim.world());
        return field ? std::optional{field->player} : std::nullopt;
    }
};

TEST_F(TwoMenus, EachPlayerMovesTheirOwnFocusAndStaysInTheirMenu) {
    tap(actions::right);
    tap(actions::left, 1, 1);
    tap(actions::down, 2, 1);
    EXPECT_EQ(focus_of(0), "Buy");
    EXPECT_EQ(focus_of(1), "Name");
    EXPECT_EQ(focus_of(2), "");
    tap(actions::confirm);
    EXPECT_EQ(side(0).bought, 1);
    EXPECT_EQ(side(1).bought, 0);
    EXPECT_EQ(focus_of(1), "Name") << "the other menu has changed, and this one has not";
}

TEST_F(TwoMenus, BothHoldADirectionAndBothRepeat) {
    sim.press(actions::down, 0);
    sim.step(Theme{}.repeat_interval);
    sim.press(actions::down, 1);
    sim.step(Theme{}.repeat_delay + 1);
    EXPECT_EQ(focus_of(0), "item 0");
    EXPECT_EQ(focus_of(1), "Name");
}

TEST_F(TwoMenus, TwoPressesOnOneTickBothCountThoughTheFirstRemovesItsButton) {
    sim.tap(actions::confirm, 1);
    tap(actions::confirm);
    EXPECT_EQ(side(0).bought, 1);
    EXPECT_EQ(side(1).bought, 1);
    EXPECT_THAT(heard_by_game, IsEmpty());
}

TEST_F(TwoMenus, APlayerWithNoMenuPlaysOnWhileTheOtherEdits) {
    side(0).open = false;
    tap(actions::down, 2, 1);
    tap(actions::confirm, 1, 1);
    for (const Action action : {actions::up, actions::confirm, actions::pause}) tap(action);
    tap(actions::pause, 1, 1);
    ASSERT_EQ(heard_by_game.size(), 3);
    for (const auto& heard : heard_by_game) EXPECT_EQ(heard.event.player, 0);
    EXPECT_EQ(focus_of(1), "Name");
}

TEST_F(TwoMenus, OneMouseUsesEitherMenu) {
    const auto& uses = sim.log<WidgetUsed>();
    const Vec2 first = at("item 0", 0), second = at("item 0", 1);
    point(second);
    EXPECT_EQ(focus_of(0), "Buy");
    EXPECT_EQ(focus_of(1), "item 0");
    scroll(1);
    EXPECT_EQ(at("item 0", 0), first);
    EXPECT_LT(at("item 0", 1).y, second.y);

    click(at("Buy", 1));
    EXPECT_EQ(side(0).bought, 0);
    EXPECT_EQ(side(1).bought, 1);
    ASSERT_EQ(uses.size(), 1);
    EXPECT_EQ(uses[0].event.player, 0);
    EXPECT_EQ(uses[0].event.owner, 1);
    EXPECT_NE(uses[0].cause, 0);
    click(at("Buy", 0));
    EXPECT_EQ(side(0).bought, 1);
}

TEST_F(TwoMenus, AMenuAnswersOnlyItsPlayersOwnPointer) {
    sim.next_input().of(1).pointer = at("Buy", 0);
    sim.tap(actions::click, 1);
    click(at("Buy", 1));
    EXPECT_EQ(side(0).bought + side(1).bought, 0);
    EXPECT_EQ(heard_by_game.size(), 2);
    EXPECT_FALSE(pointer_on_widget(sim.world(), 0));
    EXPECT_FALSE(pointer_on_widget(sim.world(), 1));

    sim.next_input().of(1).pointer = at("Buy", 1);
    sim.tap(actions::click, 1);
    click(at("Buy", 0));
    EXPECT_EQ(side(0).bought, 1);
    EXPECT_EQ(side(1).bought, 1);
    EXPECT_TRUE(pointer_on_widget(sim.world(), 1));
}

TEST_F(TwoMenus, TwoPointersDragTwoSlidersAtOnce) {
    for (const int player : {0, 1}) {
        sim.next_input().of(player).pointer = at("Volume", player) + Vec2{20, 0};
        sim.press(actions::click, player);
    }
    sim.step();
    EXPECT_GT(side(0).volume, 0);
    sim.next_input().of(0).pointer = Vec2{0, 0};
    sim.next_input().of(1).pointer = Vec2{319, 0};
    sim.step();
    EXPECT_EQ(side(0).volume, 0);
    EXPECT_EQ(side(1).volume, 1);
}

TEST_F(TwoMenus, EachTypesAndSelectsInTheirOwnField) {
    tap(actions::down, 2, 0);
    tap(actions::down, 2, 1);
    sim.next_input().of(1).text = "Bob";
    type("Ann");
    sim.next_input().of(1).edits = {TextEdit::select_left};
    type("a");
    sim.next_input().of(1).text = "!";
    sim.step();
    EXPECT_EQ(side(0).name, "Anna");
    EXPECT_EQ(side(1).name, "Bo!");
}

TEST_F(TwoMenus, SharedTextGoesToOneFieldOnly) {
    tap(actions::down, 2, 1);
    type("x");
    tap(actions::down, 2, 0);
    type("y");
    EXPECT_EQ(side(0).name, "y");
    EXPECT_EQ(side(1).name, "x");
}

TEST_F(TwoMenus, TheKeyboardTypesForTheFieldFocusedOrEditedLast) {
    EXPECT_EQ(typist(), std::nullopt);
    tap(actions::down, 2, 0);
    EXPECT_EQ(typist(), 0);
    tap(actions::down, 2, 1);
    EXPECT_EQ(typist(), 1);
    EXPECT_EQ(widgets::focused_text_field(sim.world())->area, widget_area(sim.world(), "Name", 1));
    tap(actions::confirm);
    EXPECT_EQ(typist(), 0);
    click(at("Name", 1));
    EXPECT_EQ(typist(), 1);
}

TEST_F(TwoMenus, AClickInOneMenuDoesNotEndEditingInTheOther) {
    tap(actions::down, 2, 1);
    tap(actions::confirm, 1, 1);
    click(at("Buy", 0));
    tap(actions::pause, 1, 1);
    EXPECT_THAT(heard_by_game, IsEmpty());
}

TEST_F(TwoMenus, KeysLeadToASharedButtonAndBack) {
    form() = {.flag = true};
    sim.step();
    tap(actions::down, 3, 1);
    EXPECT_EQ(focus_of(0), "Buy");
    EXPECT_EQ(focus_of(1), "Start");
    EXPECT_EQ(focus_of(2), "Start") << "who has no menu";
    tap(actions::confirm, 1, 1);
    EXPECT_THAT(choices(), ElementsAre(-1));
    tap(actions::up, 1, 1);
    EXPECT_EQ(focus_of(1), "Name");

    tap(actions::down, 1, 1);
    form().flag = false;
    sim.step();
    EXPECT_EQ(focus_of(1), "Name");
}

TEST_F(TwoMenus, AMenuThatOpensAgainStartsAfresh) {
    tap(actions::down, 1, 1);
    side(1).open = false;
    sim.step();
    EXPECT_EQ(focus_of(1), "");
    side(1).open = true;
    sim.step();
    EXPECT_EQ(focus_of(1), "Buy");
}

TEST_F(TwoMenus, ASaveKeepsEachFocusAndSelection) {
    tap(actions::down, 1, 0);
    tap(actions::down, 2, 1);
    sim.next_input().of(1) = {.player = 1, .text = "Bob", .edits = {TextEdit::select_all}};
    sim.step();
    const TempDir folder;
    sim.save((folder / "menus.save").string());
    tap(actions::up, 1, 0);
    tap(actions::up, 1, 1);

    EXPECT_THAT(sim.load((folder / "menus.save").string()), IsEmpty());
    type("X");
    EXPECT_EQ(focus_of(0), "Volume");
    EXPECT_EQ(side(1).name, "X");
}

TEST_F(TwoMenus, AnIdleTickNeitherAllocatesNorWritesTheirState) {
    sim.next_input().of(1).pointer = at("Buy", 1);
    sim.step(100);
    const detail::DirtyFlags flags{&sim.world().get<widgets::UiState>()};
    flags.note_restore();
    EXPECT_EQ(allocations_in([&] { sim.step(200); }), 0);
    EXPECT_FALSE(flags.written());
    tap(actions::down, 1, 1);
    EXPECT_TRUE(flags.written());
}

TEST_F(TwoMenus, AMonkeysRunThatIsRestoredBeforeEveryTickIsTheSameRun) {
    Player restored{rules()};
    form().flag = true;
    const auto& uses = sim.log<WidgetUsed>();
    for (int tick = 0; tick < 4000; ++tick) {
        InputFrame frame;
        add_monkey_input(sim, frame, 3);
        if (tick % 500 == 0) frame.of(tick / 500 % 2).device = InputDevice::touch;
        restored.sim.restore(sim.snapshot());
        sim.step(frame);
        restored.sim.step(frame);
        ASSERT_EQ(restored.sim.hash(), sim.hash()) << "tick " << tick;
    }
    for (const int owner : {0, 1}) {
        EXPECT_TRUE(std::ranges::any_of(uses, [&](const auto& use) { return use.event.owner == owner; }));
    }
}

TEST(PlayersGroup, CanLieInASharedOne) {
    Player player{[](World&, Ui& ui) {
        ui.row([&] {
            for (const int owner : {0, 1}) {
                ui.column({.player = owner}, [&] { ui.row([&] { ui.button("Ready", Chosen{owner}); }); });
            }
        });
    }};
    player.tap(actions::right);
    player.tap(actions::confirm, 1, 1);
    player.tap(actions::confirm, 1, 0);
    EXPECT_THAT(player.choices(), ElementsAre(1, 0));
}

TEST(PlayersGroup, OfAPlayerWhoCannotExistIsRefused) {
    EXPECT_THAT([] { Player{[](World&, Ui& ui) { ui.row({.player = 8}, [] {}); }}; },
                testing::ThrowsMessage<Error>(testing::HasSubstr("no player 8: they count from 0 to 7")));
}

TEST(SharedGroup, AnswersEveryPlayersOwnPointer) {
    Player player{item_menu, form_with_items(3)};
    player.sim.next_input().of(1).pointer = player.area("item 2").center();
    player.sim.tap(actions::click, 1);
    player.click("item 1");
    EXPECT_THAT(player.choices(), ElementsAre(1, 2));
}

} // namespace reprise::test::players
