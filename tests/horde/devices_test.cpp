#include "horde.hpp"

#include "support/files.hpp"
#include "support/touch_screen.hpp"

#include <gtest/gtest.h>

namespace reprise::test::horde_devices {

using namespace horde;

struct HordeDevices : testing::Test {
    template <class Scene>
    bool reaches() {
        for (int tick = 0; tick < 5000 && !screen.world().is<Scene>(); ++tick) screen.step();
        return screen.world().is<Scene>();
    }
    Vec2 hero() { return screen.world().get<Transform>(screen.world().single<Hero>()).position; }

    const Assets assets{source_dir() / "games/horde/assets"};
    TouchScreen screen{make_game(), assets};
};

TEST_F(HordeDevices, FingersAloneVisitAllSevenScenes) {
    screen.tap("Settings");
    const Rect slider = widget_area(screen.world(), "Rumble").value();
    screen.tap(Vec2{slider.right() - 42, slider.center().y});
    EXPECT_NEAR(screen.world().get<rp::Settings>().rumble, 0.5f, 0.1f);
    screen.tap("Back");
    screen.tap("Help");
    ASSERT_TRUE(screen.world().is<Help>());
    screen.tap("Back");
    screen.tap("Fight");
    screen.tap(actions::pause);
    ASSERT_TRUE(screen.world().is<Pause>());
    screen.tap("Fight on");

    screen.touch(0, screen.button_for(attack));
    ASSERT_TRUE(reaches<Shop>());
    screen.lift(0);
    screen.tap("Next wave");
    ASSERT_TRUE(reaches<GameOver>());
    screen.tap("Menu");
    EXPECT_TRUE(screen.world().is<Menu>());
}

TEST_F(HordeDevices, OneThumbRunsWhileTheOtherSwings) {
    screen.tap("Fight");
    const auto& swings = screen.sim.log<Swung>();
    const Vec2 start = hero();
    const TouchStick stick = screen.world().get<TouchControls>().sticks.at(0);
    screen.touch(0, stick.center + Vec2{stick.radius, 0});
    screen.step(10);
    EXPECT_TRUE(swings.empty());
    screen.touch(1, screen.button_for(attack));
    screen.step(20);
    EXPECT_FALSE(swings.empty());
    EXPECT_GT(hero().x, start.x + 25);
}

TEST_F(HordeDevices, ABiteRumbles) {
    screen.tap("Fight");
    const auto& rumbles = screen.sim.log<Rumble>();
    screen.world().send(Struck{1}, {.to = screen.world().single<Hero>()});
    screen.step();
    EXPECT_EQ(rumbles.size(), 1U);
}

TEST_F(HordeDevices, LosingTheFocusPausesOnceEvenDuringAHitStop) {
    screen.tap("Fight");
    screen.world().clock().held_for = 5;
    for (int time = 0; time < 2; ++time) {
        screen.sim.next_input().window = {WindowChange::focus_lost};
        screen.step();
        ASSERT_TRUE(screen.world().is<Pause>());
    }
    screen.tap("Fight on");
    EXPECT_TRUE(screen.world().is<Play>());
}

} // namespace reprise::test::horde_devices
