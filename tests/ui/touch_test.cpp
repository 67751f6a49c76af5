#include "ui/player.hpp"

#include "world/internal.hpp"

#include <gmock/gmock.h>

namespace reprise::test::touch {

using testing::ElementsAre;
using testing::IsEmpty;

void settings_list(World& world, Ui& ui) {
    ui.panel([&] {
        ui.button("Above", Chosen{-1});
        ui.list({.height = 80}, [&] {
            ui.slider("Volume", world.get<Form>().volume);
            ui.text_field("Name", world.get<Form>().name);
            item_buttons(world, ui);
        });
    });
}

class Touching : public testing::Test, public Player {
protected:
    Touching() : Player(settings_list, form_with_items(12)) { sim.next_input().of(0).device = InputDevice::touch; }

    float scrolled() const { return top - area("Volume").y; }

    const float top = area("Volume").y;
};

TEST_F(Touching, ADragScrollsAListAndPressesNothing) {
    const Vec2 start = area("item 1").center();
    press_at(start);
    point(start - Vec2{0, 30});
    EXPECT_EQ(scrolled(), 30);
    point(start);
    EXPECT_EQ(scrolled(), 0);
    release();
    EXPECT_EQ(focus(), "Above");
    point(start - Vec2{0, 30});
    EXPECT_EQ(scrolled(), 0);
    EXPECT_THAT(choices(), IsEmpty());
    EXPECT_THAT(heard_by_game, IsEmpty());
}

TEST_F(Touching, ATapInAListPressesWhenItIsLiftedThoughItSlips) {
    const auto& uses = sim.log<WidgetUsed>();
    press_at(area("item 1").center());
    const EventId touch = detail::raw_input(sim.world()).press_of(actions::click);
    point(area("item 1").center() - Vec2{3, 3});
    EXPECT_THAT(choices(), IsEmpty());
    release();
    EXPECT_THAT(choices(), ElementsAre(1));
    EXPECT_EQ(scrolled(), 0);
    EXPECT_NE(touch, 0);
    EXPECT_EQ(uses.at(0).cause, touch);
}

TEST_F(Touching, AFingerThatLeavesSidewaysPressesNothing) {
    press_at(area("item 1").center());
    point({0, area("item 1").center().y});
    release();
    EXPECT_THAT(choices(), IsEmpty());
}

TEST_F(Touching, OutsideAListATapPressesAtOnce) {
    press_at(area("Above").center());
    EXPECT_THAT(choices(), ElementsAre(-1));
}

TEST_F(Touching, ASliderInAListFollowsOnlyASidewaysDrag) {
    const Vec2 start = area("Volume").center() + Vec2{40, 0};
    press_at(start);
    point(start - Vec2{2, 6});
    point(start);
    release();
    EXPECT_EQ(form().volume, 0.5f);

    press_at(start);
    point(start + Vec2{6, 0});
    point(start - Vec2{200, 30});
    EXPECT_EQ(form().volume, 0);
    EXPECT_EQ(scrolled(), 0);
}

TEST_F(Touching, ATapOpensAFieldInAList) {
    click("Name");
    type("Ann");
    EXPECT_EQ(form().name, "Ann");
}

TEST_F(Touching, TwoPlayersTapsInOneListBothCount) {
    sim.next_input().of(1) = {.player = 1, .pointer = area("item 0").center(), .device = InputDevice::touch};
    sim.tap(actions::click, 1);
    click("item 1");
    sim.step();
    EXPECT_THAT(choices(), ElementsAre(1, 0));
}

TEST_F(Touching, TheMouseStillPressesOnMouseDownAndDragsNoList) {
    sim.next_input().of(0).device = InputDevice::keyboard;
    press_at(area("item 1").center());
    EXPECT_THAT(choices(), ElementsAre(1));
    point(area("item 1").center() - Vec2{0, 30});
    EXPECT_EQ(scrolled(), 0);
}

} // namespace reprise::test::touch
