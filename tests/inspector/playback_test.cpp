#include "fixture.hpp"

namespace reprise::inspector {

TEST(Playback, PausedItRunsOnlyTheStepsThatAreAskedFor) {
    Played played;
    played.playback.paused = true;
    played.playback.advance(5, never);
    EXPECT_EQ(played.sim.tick(), 0u);
    for (const int step : {-1, 1, 1, 1, -1}) played.playback.step(step);
    played.arrive();
    EXPECT_EQ(played.sim.tick(), 2u);
    EXPECT_TRUE(played.playback.paused);
}

TEST(Playback, ALongSeekIsSpreadOverFrames) {
    Played played{0};
    played.play(100);
    played.playback.seek(50);
    played.playback.advance(0, [&] { return played.repeats == 20; });
    EXPECT_TRUE(played.playback.seeking());
    EXPECT_EQ(played.sim.tick(), 20u);
    played.arrive();
    EXPECT_EQ(played.sim.hash(), played.hashes[50]);
    EXPECT_EQ(played.repeats, 50);
}

TEST(Playback, StopsAtTheRunsEnd) {
    Played played;
    played.end = 30;
    played.play(100);
    played.playback.step(1);
    played.arrive();
    EXPECT_TRUE(played.playback.at_end());
    played.go_to(1000);
    EXPECT_EQ(played.sim.tick(), 30u);
}

TEST(Playback, BreaksAfterTheTickOfAnEventButNotWhileSeeking) {
    Played played;
    played.playback.breakpoints.insert(&detail::type_of<Sprouted>());
    played.play(100);
    EXPECT_EQ(played.sim.tick(), 16u);
    EXPECT_EQ(played.playback.log().find(played.playback.take_stop_event())->type, &detail::type_of<Sprouted>());
    played.play(50);
    played.go_to(30);
    EXPECT_EQ(played.sim.tick(), 30u);
    played.go_to(3);
    played.play(100);
    EXPECT_EQ(played.sim.tick(), 16u);
}

TEST(Playback, ATickThatThrowsIsTakenBackAndCanBeTriedAgain) {
    Played played{1 << 20, {.frost = true}};
    played.play(100);
    EXPECT_THAT(played.playback.error(), testing::StartsWith("Tick 15 failed: the sprout froze (in the "));
    EXPECT_EQ(played.sim.hash(), played.hashes[15]);
    EXPECT_EQ(played.playback.log().find(played.playback.take_stop_event())->state, LoggedEvent::State::begun);
    EXPECT_THAT(test::error_of([&] { played.playback.leave(); }), testing::StartsWith("the sprout froze"));

    played.playback.take_over();
    played.edit<Garden>(1, "false");
    played.play(50);
    EXPECT_GT(played.sim.world().get<Garden>().picked, 0);
    EXPECT_NO_THROW(played.playback.leave());
}

TEST(Playback, UnwatchedATickThrowsAsEverAndIsNotTimed) {
    Played played{1 << 20, {.frost = true}};
    played.playback.watched = false;
    EXPECT_THAT(test::error_of([&] { played.play(100); }), testing::StartsWith("the sprout froze"));
    EXPECT_TRUE(played.playback.timings().systems.empty());
}

TEST(Playback, TimesEachSystemAndTypeOfEvent) {
    Rulebook rules = garden_rules();
    rules.scene<Garden>().system(
        [](World&) {
            for (const Stopwatch time; time.seconds() < 1e-4;) {
            }
        },
        {.name = "slow"});
    Played played{1 << 20, {}, rules};
    played.play(120);
    const Timings& timings = played.playback.timings();
    const auto slow =
        std::ranges::find_if(timings.systems, [](const auto& one) { return one.first->options.name == Name{"slow"}; });
    ASSERT_NE(slow, timings.systems.end());
    EXPECT_EQ(slow->second.calls, 120u);
    EXPECT_GE(slow->second.seconds, 120e-4);
    EXPECT_GE(timings.ticks.seconds, slow->second.seconds);
    EXPECT_EQ(timings.events.at(&detail::type_of<Sown>()).calls, 2u);
}

} // namespace reprise::inspector
