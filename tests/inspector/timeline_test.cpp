#include "fixture.hpp"

#include <reprise/save/saving.hpp>

namespace reprise::inspector {

/// Makes a snapshot about 100 KB.
const Garden heavy_garden{.ballast = std::vector<int>(25'000)};

/// With these, no two snapshots share the ballast.
Rulebook shifting_rules() {
    Rulebook rules = garden_rules();
    rules.scene<Garden>().system([](World& world) { ++world.get<Garden>().ballast[0]; });
    return rules;
}

TEST(Timeline, AnyTickComesBackExactlyForOneLoadAndUnderSixtyTicks) {
    Played played;
    played.play(310);
    for (Tick i = 0; i <= 310; ++i) {
        const Tick target = i * 197 % 311;
        const std::uint32_t loads = played.sim.restores();
        played.repeats = 0;
        played.go_to(target);
        ASSERT_EQ(played.sim.tick(), target);
        ASSERT_EQ(played.sim.hash(), played.hashes[target]) << target;
        ASSERT_LT(played.repeats, 60);
        ASSERT_LE(played.sim.restores() - loads, 1u);
    }
    EXPECT_FALSE(played.playback.timeline().divergence());
}

TEST(Timeline, WatchingOnFromThePastLeadsIntoTheUnbrokenRun) {
    Played unbroken, rewound;
    unbroken.play(400);
    rewound.play(250);
    rewound.go_to(33);
    rewound.play(400 - 33);
    EXPECT_EQ(rewound.sim.tick(), 400u);
    EXPECT_EQ(rewound.sim.hash(), unbroken.sim.hash());
}

TEST(Timeline, UnderItsCapItKeepsTheLastMinuteCloseAndAllElseWithinReach) {
    constexpr std::size_t cap = 9'000'000;
    constexpr Tick length = 3 * 3600;
    Played played{cap, heavy_garden, shifting_rules()};
    const Timeline& timeline = played.playback.timeline();
    while (played.sim.tick() < length) {
        played.play(60);
        ASSERT_LE(timeline.memory(), cap);
    }
    ASSERT_LT(timeline.snapshots().size(), cap / 100'000);

    // Going far back takes new snapshots there, which must not cost the last minute its own.
    for (const Tick old : {1, 1500, 4000, 6999}) {
        played.repeats = 0;
        played.go_to(old);
        EXPECT_EQ(played.sim.hash(), played.hashes[old]);
        EXPECT_LT(played.repeats, 1500);
        EXPECT_LE(timeline.memory(), cap);
    }
    for (Tick target = length - 1; target >= length - 3600; target -= 59) {
        played.repeats = 0;
        played.go_to(target);
        ASSERT_EQ(played.sim.hash(), played.hashes[target]);
        ASSERT_LT(played.repeats, 60) << target;
    }
}

TEST(Timeline, CountsEachOfTheGamesCheckpointsOnceHoweverManySnapshotsHoldIt) {
    Rulebook rules = shifting_rules();
    rules.scene<Garden>().on([](World& world, const Sown&) { world.send(TakeCheckpoint{.keep = 1}); });
    Played with{256 << 20, heavy_garden, rules}, without{256 << 20, heavy_garden, shifting_rules()};
    with.play(600);
    without.play(600);
    const auto extra = static_cast<double>(with.playback.timeline().memory() - without.playback.timeline().memory());
    const double snapshot = static_cast<double>(without.playback.timeline().memory()) / 11;
    EXPECT_NEAR(extra / snapshot, 6, 0.5);
}

TEST(Timeline, CountsWhatItsSnapshotsShareOnce) {
    Played still{256 << 20, heavy_garden}, shifting{256 << 20, heavy_garden, shifting_rules()};
    still.play(600);
    shifting.play(600);
    // The garden changes with each of six harvests, so four of the eleven snapshots have it as the one before.
    const std::size_t saved = shifting.playback.timeline().memory() - still.playback.timeline().memory();
    EXPECT_NEAR(static_cast<double>(saved), 4 * 100'000, 10'000);
}

TEST(Timeline, WithRoomForNoSnapshotItGoesFromTheStart) {
    Played played{0};
    played.play(200);
    played.go_to(150);
    EXPECT_EQ(played.playback.timeline().snapshots().size(), 1u);
    EXPECT_EQ(played.sim.hash(), played.hashes[150]);
}

TEST(Timeline, TakingOverDropsTheOldFuture) {
    Played played;
    played.play(300);
    const std::uint64_t old_future = played.hashes[200];
    played.go_to(90);
    EXPECT_FALSE(played.playback.editable());
    played.playback.take_over();
    EXPECT_EQ(played.playback.last(), 90u);
    played.edit<Gardener>(0, "7", played.sim.world().single<Gardener>());
    played.play(210);
    for (const Tick target : {200, 91, 89, 300}) {
        played.go_to(target);
        EXPECT_EQ(played.sim.hash(), played.hashes[target]) << target;
    }
    EXPECT_NE(played.hashes[200], old_future);
}

TEST(Timeline, NoticesAPastThatDoesNotRepeat) {
    static int hidden;
    hidden = 0;
    Rulebook rules = garden_rules();
    rules.scene<Garden>().on([](World& world, const Sown&) { world.get<Garden>().picked += ++hidden; });
    Played played{1 << 20, {}, rules};
    played.play(200);
    played.go_to(70);
    played.play(60);
    EXPECT_EQ(played.playback.timeline().divergence(), 120u);
}

} // namespace reprise::inspector
