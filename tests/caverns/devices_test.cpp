#include "caverns.hpp"

#include "support/files.hpp"
#include "support/touch_screen.hpp"

#include <gtest/gtest.h>

namespace reprise::test::caverns_devices {

using namespace caverns;

struct CavernsDevices : testing::Test {
    /// On the tick on which the demo does.
    void begin_by_touch() {
        screen.step(40);
        screen.tap("New game");
        ASSERT_TRUE(screen.world().is<Cave>());
    }

    const Assets assets{source_dir() / "games/caverns/assets"};
    TouchScreen screen{make_game(), assets};
    const Script demo = load_script(source_dir() / "games/caverns/scripts/demo.txt", screen.sim.rules());
};

TEST_F(CavernsDevices, FingersAloneFindEveryGemAndReturnToTheTitle) {
    begin_by_touch();
    screen.play(demo, demo.end());
    ASSERT_TRUE(screen.world().is<Ending>());
    EXPECT_EQ(screen.world().get<Journey>().gems.size(), 10U);
    screen.tap("Title");
    EXPECT_TRUE(screen.world().is<Title>());
}

TEST_F(CavernsDevices, AFingerPausesResumesAndBringsALostHeroBack) {
    begin_by_touch();
    screen.play(demo, 500);
    ASSERT_FALSE(screen.world().single<Hero>());
    screen.tap(actions::pause);
    ASSERT_TRUE(screen.world().is<Paused>());
    screen.tap("Resume");
    screen.step(30);
    screen.tap("Back to the brazier");
    EXPECT_TRUE(screen.world().single<Hero>());
}

TEST_F(CavernsDevices, LosingTheHeroRumbles) {
    begin_by_touch();
    const auto& rumbles = screen.sim.log<Rumble>();
    screen.world().send(HeroHurt{}, {.to = screen.world().single<Hero>()});
    screen.step();
    ASSERT_EQ(rumbles.size(), 1U);
    EXPECT_EQ(rumbles[0].event.strong, 1);
}

TEST_F(CavernsDevices, LosingTheFocusPausesOnceHoweverOftenItIsLost) {
    begin_by_touch();
    for (int time = 0; time < 2; ++time) {
        screen.sim.next_input().window = {WindowChange::focus_lost, WindowChange::focus_gained,
                                          WindowChange::focus_lost};
        screen.step();
        ASSERT_TRUE(screen.world().is<Paused>());
    }
    screen.tap("Resume");
    EXPECT_TRUE(screen.world().is<Cave>());
}

} // namespace reprise::test::caverns_devices
