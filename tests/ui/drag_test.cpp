#include "ui/player.hpp"

#include "world/internal.hpp"

#include <gmock/gmock.h>

namespace reprise::test::drag {

using testing::ElementsAre;
using testing::IsEmpty;

struct Pause {};

/// A bag that scrolls if it has over four items, a hand that takes only "item 0", and a chest in the room.
void inventory(World& world, Ui& ui) {
    const Form& form = world.get<Form>();
    ui.list({.anchor = Anchor::top, .height = 90}, [&] {
        for (int index = 0; const std::string& item : form.items) {
            const ItemSlotOptions options{
                .width = 20, .height = 20, .draggable = !item.empty(), .kind = item == "item 0" ? "weapon" : "food"};
            if (ui.item_slot(item, {"bag", index}, options)) world.send(Chosen{index});
            ++index;
        }
    });
    ui.panel({.anchor = Anchor::top_right}, [&] {
        ui.item_slot("Hand", {"hand"}, {.width = 20, .height = 20, .draggable = false, .accepts = "weapon"});
    });
    ui.hotspot("Chest", {10, 140, 30, 30}, {.slot = ItemSlot{"chest"}, .focusable = false});
}

Rulebook inventory_rules() {
    Rulebook rules = rules_with(inventory);
    rules.scene<Form>().on([](World& world, const Dropped& dropped) {
        std::vector<std::string>& items = world.get<Form>().items;
        if (dropped.to && dropped.to->container == "bag")
            std::swap(items[dropped.from.index], items[dropped.to->index]);
    });
    rules.scene<Pause>();
    return rules;
}

class Dragging : public testing::Test, public Player {
protected:
    Dragging() : Player(inventory_rules(), form_with_items(3)) {}

    Vec2 at(std::string_view widget) const { return area(widget).center(); }
    void drag(std::string_view item, Vec2 to) {
        press_at(at(item));
        point(to);
        release();
    }
    bool carries(int player = 0) const { return dragged_item(sim.world(), player).has_value(); }

    const std::vector<Logged<Dropped>>& drops = sim.log<Dropped>();
    const std::vector<Logged<WidgetUsed>>& uses = sim.log<WidgetUsed>();
    const std::vector<Logged<detail::ActionSwallowed>>& presses = sim.log<detail::ActionSwallowed>();
};

TEST_F(Dragging, APointerCarriesAnItemToAnotherGroupAndItsPressIsTheCause) {
    press_at(at("item 0"));
    EXPECT_FALSE(carries());
    point(at("Hand"));
    EXPECT_EQ(dragged_item(sim.world()), (ItemSlot{"bag", 0}));
    release();
    EXPECT_FALSE(carries());
    ASSERT_EQ(drops.size(), 1);
    EXPECT_EQ(drops[0].event.from, (ItemSlot{"bag", 0}));
    EXPECT_EQ(drops[0].event.to, ItemSlot{"hand"});
    ASSERT_EQ(uses.size(), 2);
    EXPECT_EQ(uses[0].event.drag, DragStep::pick_up);
    EXPECT_EQ(drops[0].cause, uses[1].id);
    for (const auto& use : uses) EXPECT_EQ(use.cause, presses.at(0).id);
    EXPECT_THAT(choices(), IsEmpty());
    EXPECT_THAT(heard_by_game, IsEmpty());
}

TEST_F(Dragging, ADropOutsideAnyTargetTellsWhereItWas) {
    drag("item 1", {100, 150});
    drag("item 1", at("Hand"));
    drag("item 1", at("Chest"));
    ASSERT_EQ(drops.size(), 3);
    EXPECT_TRUE(drops[0].event.on_world);
    EXPECT_EQ(drops[0].event.position, (Vec2{100, 150}));
    EXPECT_FALSE(drops[0].event.to);
    EXPECT_FALSE(drops[1].event.to || drops[1].event.on_world) << "the hand takes no food";
    EXPECT_EQ(drops[2].event.to, ItemSlot{"chest"});
}

TEST_F(Dragging, WithoutAMoveItIsAPress) {
    drag("item 2", at("item 2") + Vec2{2, 2});
    click("item 1");
    tap(actions::confirm, 2);
    EXPECT_THAT(choices(), ElementsAre(2, 1, 1));
    EXPECT_THAT(drops, IsEmpty());
}

TEST_F(Dragging, CancelOrItsOwnSlotPutsItBack) {
    press_at(at("item 0"));
    point(at("item 1"));
    tap(actions::cancel);
    release();
    press_at(at("item 0"));
    point(at("item 1"));
    point(at("item 0"));
    release();
    tap(actions::confirm);
    tap(actions::down);
    tap(actions::cancel);
    EXPECT_EQ(focus(), "item 0");
    EXPECT_EQ(uses.back().cause, presses.back().id);
    EXPECT_FALSE(carries());
    EXPECT_THAT(drops, IsEmpty());
    EXPECT_THAT(choices(), IsEmpty());
    EXPECT_THAT(heard_by_game, IsEmpty());
}

TEST_F(Dragging, KeysPickUpMoveAndDropWhereItIsTaken) {
    tap(actions::down);
    tap(actions::confirm);
    tap(actions::right);
    tap(actions::confirm);
    EXPECT_EQ(focus(), "Hand");
    EXPECT_TRUE(carries());
    tap(actions::left);
    tap(actions::down, 2);
    tap(actions::confirm);
    EXPECT_THAT(form().items, ElementsAre("item 0", "item 2", "item 1"));
    EXPECT_EQ(uses.back().cause, presses.back().id);
}

TEST_F(Dragging, KeysLeaveTheWidgetsToDropOnTheWorld) {
    tap(actions::confirm);
    tap(actions::left);
    tap(actions::right);
    EXPECT_EQ(focus(), "item 0") << "it only came back";
    tap(actions::left, 2);
    tap(actions::confirm);
    ASSERT_EQ(drops.size(), 1);
    EXPECT_TRUE(drops[0].event.on_world);
    EXPECT_LT(drops[0].event.position.x, area("item 0").x);
}

TEST_F(Dragging, AFingerScrollsAListUnlessItMovesSidewaysOrRests) {
    form() = form_with_items(12);
    sim.next_input().of(0).device = InputDevice::touch;
    sim.step();
    drag("item 2", at("item 2") - Vec2{0, 23});
    EXPECT_EQ(area("item 1").y, 4);
    drag("item 2", at("item 2") + Vec2{50, 0});
    EXPECT_EQ(drops.size(), 1);

    press_at(at("item 1"));
    sim.step(30);
    point({160, 92});
    sim.step(100);
    EXPECT_EQ(area("item 11").bottom(), 94) << "it scrolls at its edge";
    release();
    EXPECT_EQ(form().items[11], "item 1");
    EXPECT_EQ(uses.back().cause, presses.back().id);
}

TEST_F(Dragging, TwoPlayersCarryAnItemEachAndBothDropsCount) {
    sim.next_input().of(1).pointer = at("item 1");
    sim.press(actions::click, 1);
    press_at(at("item 0"));
    sim.next_input().of(1).pointer = Vec2{100, 150};
    point(at("item 2"));
    EXPECT_EQ(dragged_item(sim.world(), 1), (ItemSlot{"bag", 1}));
    sim.release(actions::click, 1);
    release();
    sim.step();
    ASSERT_EQ(drops.size(), 2);
    EXPECT_EQ(drops[1].event.player, 1);
    EXPECT_EQ(drops[1].event.from, (ItemSlot{"bag", 1}));
}

TEST_F(Dragging, ItEndsIfAnotherItemComesIntoTheSlot) {
    tap(actions::confirm);
    form().items[0] = "item 7";
    sim.step();
    EXPECT_TRUE(carries()) << "only a number changed";
    form().items[0] = "rock";
    sim.step();
    EXPECT_FALSE(carries());
}

TEST_F(Dragging, APausePutsBackWhatKeysCarry) {
    const World& room = sim.world();
    tap(actions::confirm);
    ASSERT_TRUE(carries());
    sim.world().push(Pause{});
    sim.step(2);
    EXPECT_FALSE(dragged_item(room));
    sim.world().pop();
    sim.step();
    tap(actions::down);
    tap(actions::confirm);
    EXPECT_THAT(drops, IsEmpty());
}

TEST_F(Dragging, AReleaseAfterAPauseDropsNothing) {
    press_at(at("item 0"));
    point({100, 150});
    sim.world().push(Pause{});
    sim.step(3);
    sim.world().pop();
    sim.step();
    release();
    EXPECT_FALSE(carries());
    EXPECT_THAT(drops, IsEmpty());
}

} // namespace reprise::test::drag
