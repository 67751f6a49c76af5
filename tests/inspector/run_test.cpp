#include "fixture.hpp"

#include "app/frame_loop.hpp"

#include <reprise/assets/assets.hpp>

namespace reprise::inspector {

/// A real run of the garden under a `Playback`, with the test at the keyboard.
struct Inspected {
    explicit Inspected(RunOptions options = {}) : setup(game, quiet_and_headless(std::move(options))) {
        setup.start();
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
        // If the run has assets, a file among them says how much falls from the trees on each tick.
        made.scene<Garden>().system([](World& world) {
            const Assets& assets = world.assets();
            if (!assets.list().empty())
                world.get<Garden>().picked += assets.data<Ripened>({assets.list()[0].id}).weight;
        });
        return made;
    }

    void key(Control control, bool down) { loop.take({.control = control, .level = down ? 1.f : 0.f}, {320, 180}); }
    void play(int ticks) { play_on(playback, ticks); }
    void go_to(Tick tick) { go_there(playback, tick); }
    void reload_assets() { setup.reloader().reload_changed(run); }
    World& world() { return run.simulation().world(); }
    std::uint64_t finish() {
        playback.leave();
        run.finish();
        return run.simulation().hash();
    }

    Game game = make_game();
    RunSetup setup;
    reprise::Run& run = setup.run();
    FrameLoop loop{setup};
    Playback playback{run, 1 << 20};
};

/// The hash at the end of a recording that plays as it was recorded.
std::uint64_t replayed_hash(const std::string& file) {
    Inspected replay{{.replay = file}};
    replay.play(10'000);
    EXPECT_FALSE(replay.setup.failed()) << replay.run.failure();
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

TEST(RealRun, TakingOverLeavesTheDroppedTicksOutOfTheAudio) {
    const test::TempDir folder;
    Inspected played{{.monkey = true, .audio = folder / "live.wav", .record = folder / "run.rec"}};
    played.play(200);
    played.go_to(70);
    played.playback.take_over();
    played.play(50);
    played.finish();
    Inspected unbroken{{.ticks = 120, .audio = folder / "unbroken.wav"}};
    unbroken.play(120);
    unbroken.finish();
    EXPECT_EQ(std::filesystem::file_size(folder / "live.wav"), std::filesystem::file_size(folder / "unbroken.wav"));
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

/// A garden whose file has the weight 1, then 20 from tick 70, then 300 from tick 140.
class EditedRun : public testing::Test {
protected:
    EditedRun() {
        played.play(70);
        edit(played, 20);
        played.play(70);
        edit(played, 300);
        played.play(70);
    }

    std::string write_weight(int weight) const {
        return folder.write("assets/fruit.json", "{\"weight\": " + std::to_string(weight) + "}").parent_path();
    }
    void edit(Inspected& inspected, int weight) const {
        write_weight(weight);
        inspected.reload_assets();
    }
    static int picked(Inspected& inspected) { return inspected.world().get<Garden>().picked; }

    /// What a recording comes to when the file has changed once more.
    int picked_in(RunOptions options) const {
        options.assets = write_weight(55555);
        Inspected replay{std::move(options)};
        replay.play(10'000);
        EXPECT_FALSE(replay.setup.failed()) << replay.run.failure();
        replay.finish();
        return picked(replay);
    }

    test::TempDir folder;
    std::string file = folder / "run.rec";
    Inspected played{{.record = file, .assets = write_weight(1)}};
    static constexpr int total = 70 * (1 + 20 + 300);
};

TEST_F(EditedRun, ThePastHasTheAssetsThatItHad) {
    played.go_to(65);
    EXPECT_EQ(picked(played), 65);
    edit(played, 4000);
    played.play(145);
    EXPECT_EQ(picked(played), total);
    EXPECT_EQ(played.playback.timeline().divergence(), std::nullopt);
    played.reload_assets();
    played.play(1);
    played.finish();
    EXPECT_EQ(picked(played), total + 4000);
    EXPECT_EQ(picked_in({.replay = file}), total + 4000);
}

TEST_F(EditedRun, ItsRecordingCanBeVerifiedAndRecordedAgainWholeOrInPart) {
    played.finish();
    EXPECT_EQ(picked_in({.replay = file, .verify = true, .record = folder / "again.rec"}), total);
    EXPECT_EQ(picked_in({.replay = folder / "again.rec"}), total);
    EXPECT_EQ(picked_in({.ticks = 9, .replay = file, .record = folder / "part.rec"}), 9);
    EXPECT_EQ(picked_in({.replay = folder / "part.rec"}), 9);
}

TEST(RealRun, AFileCanBeEditedAgainAndAgainDuringAReplay) {
    const test::TempDir folder;
    const std::string assets = folder.write("assets/fruit.json", R"({"weight": 1})").parent_path();
    Inspected first{{.record = folder / "run.rec", .assets = assets}};
    first.play(9);
    first.finish();
    Inspected replay{{.replay = folder / "run.rec", .assets = assets}};
    replay.play(1);
    for (const std::string weight : {"20", "300"}) {
        folder.write("assets/fruit.json", "{\"weight\": " + weight + "}");
        replay.reload_assets();
        replay.play(1);
    }
    EXPECT_EQ(replay.world().get<Garden>().picked, 321);
}

TEST_F(EditedRun, TakingOverGoesOnWithTheFileThatIsOnDisk) {
    played.go_to(30);
    played.playback.take_over();
    played.play(1);
    played.reload_assets();
    played.play(1);
    played.finish();
    EXPECT_EQ(picked(played), 31 + 300);
    EXPECT_EQ(picked_in({.replay = file}), 31 + 300);
}

TEST_F(EditedRun, ItsRecordingCanBeSoughtAndTakenOver) {
    played.finish();
    for (const Tick tick : {30, 100}) {
        const int before = tick == 30 ? 30 : 70 + 30 * 20;
        Inspected replay{{.replay = file, .assets = write_weight(4000), .user_dir = folder / std::to_string(tick)}};
        replay.go_to(210);
        EXPECT_EQ(picked(replay), total);
        replay.go_to(tick);
        EXPECT_EQ(picked(replay), before);
        replay.playback.take_over();
        replay.reload_assets();
        replay.play(2);
        replay.finish();
        EXPECT_EQ(picked_in({.replay = replay.setup.recording_file()}), before + 2 * 4000);
    }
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
    EXPECT_THAT(std::string{played.playback.error()}, HasSubstr("not too fast"));

    played.go_to(10);
    played.playback.take_over();
    played.play(10);
    EXPECT_EQ(played.playback.tick(), 20u);
    EXPECT_FALSE(played.setup.failed());
    EXPECT_EQ(played.playback.error(), "");
}

} // namespace reprise::inspector
