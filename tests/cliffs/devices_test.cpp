#include "cliffs.hpp"

#include "support/files.hpp"
#include "support/touch_screen.hpp"

#include <gtest/gtest.h>

namespace reprise::test::cliffs_devices {

using namespace cliffs;

struct CliffsDevices : testing::Test {
    void begin_by_touch() {
        screen.step(30);
        screen.tap(Vec2{160, 90});
        ASSERT_TRUE(screen.world().is<Play>());
    }
    Vec2i cell() { return screen.world().get<grid::Walker>(screen.world().single<Hero>()).cell; }

    const Assets assets{source_dir() / "games/cliffs/assets"};
    TouchScreen screen{make_game(), assets};
    const Script win = load_script(source_dir() / "games/cliffs/scripts/win.txt", screen.sim.rules());
};

TEST_F(CliffsDevices, FingersAloneGatherEveryStarAndReturnToTheTitle) {
    begin_by_touch();
    screen.play(win, 2400);
    ASSERT_TRUE(screen.world().is<Ending>());
    screen.tap(Vec2{160, 90});
    EXPECT_TRUE(screen.world().is<Title>());
}

TEST_F(CliffsDevices, AFingerPausesGoesOnAndTakesBackAStep) {
    begin_by_touch();
    const Vec2i start = cell();
    screen.tap(actions::left);
    screen.step(30);
    EXPECT_NE(cell(), start);
    screen.tap(actions::pause);
    ASSERT_TRUE(screen.world().is<Paused>());
    screen.tap(Vec2{160, 90});
    screen.tap(undo);
    EXPECT_EQ(cell(), start);
}

TEST_F(CliffsDevices, EachLandingAndEachStarRumbles) {
    const auto& rumbles = screen.sim.log<Rumble>();
    const auto& landings = screen.sim.log<FallEnded>();
    win.play(screen.sim, 2400);
    EXPECT_FALSE(landings.empty());
    EXPECT_EQ(rumbles.size(), landings.size() + 5);
}

TEST_F(CliffsDevices, LosingTheFocusPausesOnceHoweverOftenItIsLost) {
    begin_by_touch();
    for (int time = 0; time < 2; ++time) {
        screen.sim.next_input().window = {WindowChange::focus_lost};
        screen.step();
        ASSERT_TRUE(screen.world().is<Paused>());
    }
    screen.tap(Vec2{160, 90});
    EXPECT_TRUE(screen.world().is<Play>());
}

} // namespace reprise::test::cliffs_devices
