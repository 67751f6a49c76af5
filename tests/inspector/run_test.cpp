#include "fixture.hpp"

#include "app/frame_loop.hpp"

namespace reprise::inspector {

/// A real run of the garden under a `Playback`, with the test at the keyboard.
struct Inspected {
    explicit Inspected(RunOptions options = {}) : run(game, quiet_and_headless(std::move(options))) {
        run.start();
        playback.begin();
        playback.watched = true;
    }

    static RunOptions quiet_and_headless(RunOptions options) {
        options.headless = options.quiet = true;
        return options;
    }
    static Game make_game() {
        Game made;
        add_rules(made);
        return made;
    }

    void key(Control control, bool down) { loop.take({.control = control, .level = down ? 1.f : 0.f}, {320, 180}); }
    void play(int ticks) { play_on(playback, ticks); }
    void go_to(Tick tick) { go_there(playback, tick); }
    World& world() { return run.simulation().world(); }
    std::uint64_t finish() {
        playback.leave();
        run.finish();
        return run.simulation().hash();
    }

    Game game = make_game();
    reprise::Run run;
    FrameLoop loop{run, [] {}};
    Playback playback{loop, 1 << 20};
};

/// The hash at the end of a recording that plays as it was recorded.
std::uint64_t replayed_hash(const std::string& file) {
    Inspected replay{{.replay = file}};
    replay.play(10'000);
    EXPECT_FALSE(replay.run.failed()) << replay.run.failure();
    return replay.finish();
}

TEST(RealRun, TakingOverLetsGoOfWhatWasHeldThenAndHoldsWhatIsHeldNow) {
    Inspected played;
    played.key(Control::left, true);
    played.play(20);
    played.key(Control::left, false);
    played.key(Control::up, true);
    played.play(20);
    played.go_to(10);
    ASSERT_EQ(played.world().input().direction(), (Vec2{-1, 0}));
    played.playback.take_over();
    played.play(1);
    EXPECT_EQ(played.world().input().direction(), (Vec2{0, -1}));
}

TEST(RealRun, KeysDoNotDisturbThePastAndOnlyThoseStillHeldReachThePresent) {
    Inspected played;
    played.key(Control::left, true);
    played.play(50);
    const std::uint64_t present = played.run.simulation().hash();
    played.go_to(10);
    played.key(Control::space, true);
    played.key(Control::space, false);
    played.key(Control::left, false);
    played.key(Control::down, true);
    played.play(40);
    EXPECT_EQ(played.run.simulation().hash(), present);
    played.play(1);
    EXPECT_EQ(played.world().input().direction(), (Vec2{0, 1}));
    EXPECT_EQ(played.world().get(played.world().single<Gardener>()).sown, 0);
}

TEST(RealRun, ARecordingCanBeSoughtBothWaysAndTakenOverAndTheResultReplays) {
    const test::TempDir folder;
    Inspected first{{.ticks = 500, .monkey = true, .record = folder / "first.rec"}};
    first.play(250);
    const std::uint64_t half_way = first.run.simulation().hash();
    first.play(250);
    const std::uint64_t old_end = first.finish();

    Inspected second{{.replay = folder / "first.rec", .record = folder / "second.rec"}};
    EXPECT_EQ(second.playback.last(), 500u);
    second.go_to(500);
    EXPECT_EQ(second.run.simulation().hash(), old_end);
    second.go_to(250);
    EXPECT_EQ(second.run.simulation().hash(), half_way);
    second.playback.take_over();
    second.key(Control::right, true);
    second.play(250);
    second.go_to(3);
    const std::uint64_t new_end = second.finish();

    EXPECT_NE(new_end, old_end);
    EXPECT_EQ(replayed_hash(folder / "second.rec"), new_end);
    EXPECT_EQ(replayed_hash(folder / "first.rec"), old_end);
}

TEST(RealRun, ARewindLeavesNoMarkOnTheTrace) {
    const test::TempDir folder;
    Inspected unbroken{{.ticks = 300, .monkey = true, .trace = folder / "unbroken"}};
    unbroken.play(300);
    Inspected rewound{{.ticks = 300, .monkey = true, .trace = folder / "rewound"}};
    rewound.play(200);
    rewound.go_to(70);
    rewound.play(300);
    EXPECT_EQ(rewound.finish(), unbroken.finish());
    EXPECT_THAT(test::read_text(folder / "rewound"), HasSubstr("ActionPressed"));
    EXPECT_EQ(test::read_text(folder / "rewound"), test::read_text(folder / "unbroken"));
}

TEST(RealRun, TakingOverCutsTheTrace) {
    const test::TempDir folder;
    for (const Tick tick : {0, 70}) {
        Inspected played{{.monkey = true, .trace = folder / "live", .record = folder / "run.rec"}};
        played.play(200);
        played.go_to(tick);
        played.playback.take_over();
        played.key(Control::space, true);
        played.play(50);
        played.finish();
        Inspected replayed{{.replay = folder / "run.rec", .trace = folder / "replayed"}};
        replayed.play(200);
        EXPECT_EQ(test::read_text(folder / "live"), test::read_text(folder / "replayed"));
    }
}

TEST(RealRun, TakingOverWhereASaveWasLoadedKeepsWhatThePlayerHasStoredSince) {
    const test::TempDir folder;
    Inspected{{.save = folder / "save"}}.finish();
    folder.write("settings.json", R"({"music_volume": 0.5})");
    Inspected played{{.load = folder / "save", .user_dir = folder.path()}};
    played.play(5);
    played.go_to(0);
    played.playback.take_over();
    played.play(1);
    EXPECT_EQ(played.world().get<Settings>().music_volume, 0.5f);
}

TEST(RealRun, ItStopsAtABrokenInvariantAndCanTakeAnotherWayFromBefore) {
    Inspected played;
    played.play(10);
    const Handle<Gardener> gardener = played.world().single<Gardener>();
    played.playback.edits().change({detail::type_of<Gardener>(), &played.world().get(gardener), gardener},
                                   {.path = {0}, .json = "5000"});
    played.play(10);
    EXPECT_EQ(played.playback.tick(), 11u);
    EXPECT_TRUE(played.playback.at_end());
    EXPECT_THAT(std::string{played.playback.fault()}, HasSubstr("not too fast"));

    played.go_to(10);
    played.playback.take_over();
    played.play(10);
    EXPECT_EQ(played.playback.tick(), 20u);
    EXPECT_FALSE(played.run.failed());
    EXPECT_EQ(played.playback.fault(), "");
}

} // namespace reprise::inspector
