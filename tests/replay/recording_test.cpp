#include "replay/playing.hpp"
#include "support/desktop.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise::test::replaying {

class Recordings : public testing::Test {
protected:
    TempDir folder;
    std::string file = folder / "run.rec";
};

TEST_F(Recordings, AKilledRunPlaysUpToAndIncludingTheFatalTick) {
    const int killed = 128 + SIGKILL;
    EXPECT_EQ(headless("workshop", {"--monkey", "--ticks", "500", "--crash-at", "123", "--record", file}).status,
              killed);
    EXPECT_EQ(load_recording(file).end, 124U);
    EXPECT_EQ(headless("workshop", {"--replay", file}).status, killed);

    const Outcome before = headless("workshop", {"--replay", file, "--ticks", "123"});
    EXPECT_EQ(before.status, 0);
    EXPECT_THAT(before.err, HasSubstr("run.rec: it is cut short"));
    EXPECT_THAT(run({program("reprise"), "info", file}).out, HasSubstr("cut short, as by a crash, with tick=124"));
}

TEST_F(Recordings, CarryTheStoredValuesAndTheSlotsThatTheRunRead) {
    const std::string home = folder / "home";
    end_of("workshop", {"--user-dir", home, "--ticks", "90", "--script",
                        folder.write("first", "5 tap confirm\n60 tap quick_save")});
    const std::string played =
        end_of("workshop", {"--user-dir", home, "--ticks", "40", "--seed", "3", "--record", file, "--trace",
                            folder / "trace", "--script", folder.write("second", "10 tap quick_load\n20 tap confirm")});
    EXPECT_THAT(read_text(folder / "trace"), HasSubstr("\"GameLoaded\""));
    EXPECT_EQ(read_text(folder / "home/stored/Score.json"), "{\"best\":2}\n");

    const std::string other = folder.write("other/stored/Score.json", "{\"best\":1}");
    EXPECT_EQ(end_of("workshop", {"--replay", file, "--user-dir", folder / "other"}), played);
    EXPECT_EQ(read_text(other), "{\"best\":1}");
}

TEST_F(Recordings, AChangedAssetIsNamedAndSoIsTheFirstTickThatDiverges) {
    end_of("workshop", {"--ticks", "90", "--record", file, "--script", folder.write("script", "33 press left")});
    folder.write("assets/tuning.json", "{\"push\": 601}");
    const Outcome outcome = headless("workshop", {"--replay", file, "--assets", folder / "assets"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("the asset \"tuning.json\" has changed"));
    EXPECT_THAT(outcome.err, HasSubstr("diverges at tick 33\n"));
    EXPECT_THAT(outcome.last_line(), testing::StartsWith("tick=90 "));
}

TEST_F(Recordings, AHotReloadInAWindowIsRecordedAndAnotherBuildGivesAWarning) {
    folder.write("assets/tuning.json", "{\"push\": 600}");
    Process game{{"env", "SDL_VIDEODRIVER=offscreen", "SDL_AUDIODRIVER=dummy", game_file("workshop"), "--assets",
                  folder / "assets", "--user-dir", folder.path(), "--record", file}};
    ASSERT_TRUE(eventually([&] { return read_text(file).find("tuning.json") != std::string::npos; }));
    folder.write("assets/tuning.json", "{\"push\": 6}");
    ASSERT_TRUE(eventually([&] { return !load_recording(file).reloads.empty(); }));
    game.signal(SIGINT);
    game.wait();
    std::filesystem::remove(folder / "assets/tuning.json");
    end_of("workshop", {"--replay", file, "--assets", folder / "assets"});
    EXPECT_THAT(headless("workshop_later", {"--replay", file}).err, HasSubstr("another build of the game recorded it"));
}

TEST_F(Recordings, AFileThatAFlagOpenedIsFoundAgainFromAnyFolderOrAfterAMove) {
    folder.write("here/notes.json", "{}");
    const Outcome first = run({"env", "-C", folder / "here", game_file("workshop"), "--headless", "--ticks", "9",
                               "--notes", "notes.json", "--record", file, "--save", folder / "save"});
    EXPECT_EQ(end_of("workshop", {"--replay", file}), first.last_line());
    EXPECT_EQ(end_of("workshop", {"--load", folder / "save", "--ticks", "9"}), first.last_line());
    rename(folder / "here", folder / "there");
    EXPECT_THAT(headless("workshop", {"--replay", file}).err, HasSubstr("give the game's flag for it again"));
    EXPECT_EQ(end_of("workshop", {"--replay", file, "--notes", folder / "there/notes.json"}), first.last_line());
}

TEST_F(Recordings, ThePlayersFolderKeepsTheLastTenAndWhatThePlayerNamed) {
    const auto own = folder.write("recordings/best.rec", "mine");
    for (int ticks = 1; ticks <= 12; ++ticks)
        end_of("workshop", {"--user-dir", folder.path(), "--ticks", std::to_string(ticks)});
    std::vector<Tick> ends;
    for (const auto& entry : std::filesystem::directory_iterator{folder / "recordings"}) {
        if (entry.path() != own) ends.push_back(load_recording(entry.path()).end);
    }
    EXPECT_THAT(ends, testing::UnorderedElementsAre(3, 4, 5, 6, 7, 8, 9, 10, 11, 12));
    EXPECT_EQ(read_text(own), "mine");
}

TEST_F(Recordings, VerifyCatchesAStaticAndLeavesTheRun) {
    const Outcome outcome = run(
        {"env", "-C", folder.path(), game_file("workshop"), "--headless", "--ticks", "60", "--hide-state", "--verify"});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("tick 20 came out differently"));
    EXPECT_THAT(outcome.err, testing::ContainsRegex("Bench, entity [0-9]+, Box.splinters: 1 -> 13"));
    EXPECT_THAT(outcome.err, HasSubstr("recorded in failed-seed0-tick20.rec"));
    EXPECT_EQ(load_recording(folder / "failed-seed0-tick20.rec").end, 21U);
}

TEST_F(Recordings, BadFilesAndOtherSourcesOfInputAreBadUsage) {
    end_of("workshop", {"--ticks", "5", "--record", file, "--save", folder / "save"});
    const std::pair<Words, std::string> cases[] = {
        {{"--replay", folder / "none"}, "none"},
        {{"--replay", folder / "save"}, "it is a save, not a recording"},
        {{"--replay", folder.write("text", "hello")}, "it is not a Reprise recording"},
        {{"--replay", folder.write("newer", read_text(file).replace(12, 1, "\x63"))}, "format version 99"},
        {{"--replay", file, "--monkey"}, "cannot take --monkey"},
        {{"--replay", file, "--seed", "4"}, "has the seed 0"},
        {{"--replay", file, "--record", file}, "name the same file"},
        {{"--load", folder / "save", "--ticks", "4"}, "begins at tick 5"},
        {{"--load", folder / "save", "--ticks", "9", "--hide-state"}, "has the game's flags"},
        {{"--ticks", "5", "--record", "/dev/full"}, "cannot write it"},
    };
    for (const auto& [flags, cause] : cases) {
        const Outcome outcome = headless("workshop", flags);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST_F(Recordings, OneOfAnotherGameIsRefusedAndSoIsItsSave) {
    end_of("workshop", {"--ticks", "5", "--record", file, "--save", folder / "save"});
    const Outcome replayed = headless("cliffs", {"--replay", file});
    EXPECT_EQ(replayed.status, 2);
    EXPECT_THAT(replayed.err, HasSubstr("it is a recording of \"Workshop\""));
    const Outcome loaded = headless("cliffs", {"--load", folder / "save", "--ticks", "9"});
    EXPECT_EQ(loaded.status, 2);
    EXPECT_THAT(loaded.err, HasSubstr("a save of \"Workshop\": it is of another game"));
}

TEST_F(Recordings, TheTraceOfACrashHoldsTheFatalTick) {
    headless("workshop",
             {"--ticks", "99", "--crash-at", "7", "--record", file, "--script", folder.write("script", "7 tap up")});
    EXPECT_EQ(headless("workshop", {"--replay", file, "--trace", folder / "trace"}).status, 128 + SIGKILL);
    EXPECT_THAT(read_text(folder / "trace"), HasSubstr(R"("tick":7,"type":"ActionPressed")"));
}

} // namespace reprise::test::replaying
