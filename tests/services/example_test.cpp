// The program examples/services, whose mock store prints what it is asked to do.
#include "support/desktop.hpp"

#include <gmock/gmock.h>

namespace reprise::test::services_example {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view five_rings =
    "10 tap confirm\n15 tap confirm\n20 tap confirm\n25 tap confirm\n30 tap confirm\n";
constexpr std::string_view heard_once = "store: connected\nstore: unlocked bell_ringer\nstore: submitted 5\n";

/// Replays with every check, and returns the trace.
std::string replay_without_the_store(const TempDir& folder) {
    const Outcome replayed = run(
        {program("services"), "--headless", "--replay", folder / "run.rec", "--verify", "--trace", folder / "trace"});
    EXPECT_EQ(replayed.status, 0) << replayed;
    EXPECT_THAT(replayed.out, Not(HasSubstr("store:")));
    EXPECT_EQ(replayed.err, "");
    return read_text(folder / "trace");
}

TEST(ServicesExample, TheOverlayHoldsTheRoundAndTheReplayEndsOnTheLiveHash) {
    const TempDir folder;
    const Outcome live = run({program("services"), "--headless", "--script", folder.write("script", five_rings),
                              "--ticks", "150", "--verify", "--record", folder / "run.rec"});
    ASSERT_EQ(live.status, 0) << live;
    // Without the overlay's pause, the round would have ended on tick 130.
    EXPECT_EQ(live.out, "store: connected\nstore: unlocked bell_ringer\n" + live.last_line() + '\n');
    EXPECT_THAT(replay_without_the_store(folder), HasSubstr("OverlayClosed"));
    EXPECT_EQ(run({program("services"), "--headless", "--replay", folder / "run.rec"}).out, live.last_line() + '\n');
}

#ifdef HAS_INSPECTOR
TEST(ServicesExample, TheAchievementFiresOnceOverALiveRunItsVerificationARewindAndAReplay) {
    const TempDir folder;
    const Desktop desktop;
    Process game{desktop.here({program("services"), "--script", folder.write("script", five_rings), "--inspect",
                               "--verify", "--record", folder / "run.rec"})};
    const std::string window = desktop.focus("Services");
    const auto shows = [&](const std::string& title) {
        return eventually([&] { return desktop.xdotool({"getwindowname", window}) == title; });
    };
    const auto click = [&](const char* x, const char* y) {
        desktop.xdotool({"mousemove", "--window", window, x, y, "click", "1"});
    };
    ASSERT_TRUE(shows("Services: 5 rings, rank 3"));

    // Back to before the first ring by the inspector's tick field, and through it all again by its play button.
    click("260", "17");
    desktop.xdotool({"type", "5\r"});
    ASSERT_TRUE(shows("Services: 0 rings"));
    click("54", "17");
    ASSERT_TRUE(shows("Services: 5 rings, rank 3"));

    game.signal(SIGINT);
    const Outcome live = game.wait();
    EXPECT_EQ(live.status, 0) << live;
    EXPECT_EQ(live.out, heard_once);

    const std::string trace = replay_without_the_store(folder);
    for (const char* event : {"FifthRing", "OverlayOpened", "OverlayClosed", "Ranked"})
        EXPECT_THAT(trace, HasSubstr(event));
}
#endif

} // namespace reprise::test::services_example
