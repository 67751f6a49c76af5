#include "debugging/helpers.hpp"
#include "support/desktop.hpp"

namespace reprise::test::debugging {

/// The sample game's `--bug` strikes at a jump while pause and left are held. The monkey gets there on tick 3283 with
/// the seed 3, and on tick 322 with the seed 6.
struct Bugs : testing::Test {
    Outcome hunt(const std::string& bug, const std::string& first_seed, const std::string& ticks) const {
        return run_reprise({"hunt", sample_game(), "--first-seed", first_seed, "--seeds", "2", "--ticks", ticks,
                            "--timeout", bug == "hang" ? "2" : "60", "-o", folder.path(), "--", "--bug", bug});
    }
    static Outcome play(std::vector<std::string> flags) {
        flags.insert(flags.begin(), {sample_game(), "--headless"});
        return run(std::move(flags));
    }
    Outcome shrink(const std::string& recording) const {
        return run_reprise({"shrink", sample_game(), folder / recording, "--timeout", "60"});
    }
    /// Records a script, and returns the lines that it shrinks to.
    std::vector<std::string> shrunk(const std::string& script, std::vector<std::string> flags = {}) const {
        flags.insert(flags.end(),
                     {"--ticks", "99", "--script", folder.write("long", script), "--record", folder / "run.rec"});
        play(std::move(flags));
        const Outcome outcome = shrink("run.rec");
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_EQ(outcome.out, read_text(folder / "run.txt"));
        return lines_of(outcome.out);
    }

    TempDir folder;
};

TEST_F(Bugs, APlantedOneIsFoundAndShrunkFromThousandsOfInputsToThree) {
    const Outcome hunted = hunt("invariant", "3", "3300");
    EXPECT_EQ(hunted.status, 1);
    ASSERT_THAT(hunted.out, HasSubstr(R"(sample_game-3.rec: tick 3283: the invariant "nothing is spoilt")"));
    EXPECT_THAT(hunted.out, HasSubstr("1 of 2 runs of 3300 ticks failed."));
    EXPECT_FALSE(std::filesystem::exists(folder / "sample_game-4.rec"));

    EXPECT_THAT(hunted.last_line(), EndsWith("sample_game-3.rec' -- --bug invariant"));

    const Outcome outcome = run_reprise(
        {"shrink", sample_game(), folder / "sample_game-3.rec", "--timeout", "60", "--", "--bug", "invariant"});
    EXPECT_THAT(outcome.err, ContainsRegex("3 inputs and [1-3] ticks, down from [2-9][0-9]{3} and 3284"));
    EXPECT_THAT(lines_of(outcome.out), testing::UnorderedElementsAre(StartsWith("# tick"), "seed 3",
                                                                     "flag bug invariant", EndsWith(" press pause"),
                                                                     EndsWith(" press left"), EndsWith(" press jump")));
    const Outcome again =
        play({"--ticks", "9", "--script", folder / "sample_game-3.txt", "--record", folder / "again.rec"});
    EXPECT_EQ(again.status, 1);
    EXPECT_THAT(again.err, HasSubstr("nothing is spoilt"));
}

TEST_F(Bugs, HuntKeepsACrashAHangAndAnErrorWithRecordingsThatReachThem) {
    EXPECT_THAT(hunt("hang", "5", "400").out, HasSubstr("sample_game-6.rec: hang: no tick ended for 2 s\n"));
    EXPECT_THAT(run_reprise({"info", folder / "sample_game-6.rec"}).out, ContainsRegex("ticks +323 "));
    EXPECT_THAT(hunt("crash", "5", "400").out, HasSubstr("sample_game-6.rec: crash: signal 6 (Aborted)\n"));
    EXPECT_EQ(play({"--replay", folder / "sample_game-6.rec"}).status, 128 + SIGABRT);
    EXPECT_THAT(hunt("error", "5", "400").out, HasSubstr("sample_game-6.rec: error: jump "));
    EXPECT_THAT(read_text(folder / "sample_game-6.log"), HasSubstr("error: jump "));
}

TEST_F(Bugs, AHuntThatFindsNothingSucceedsAndLeavesNothing) {
    const Outcome outcome = hunt("none", "5", "400");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "0 of 2 runs of 400 ticks failed.\n");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Bugs, CtrlCEndsAHuntWithItsSummaryAndLeavesNoFiles) {
    Process hunting{
        {"env", "TMPDIR=" + folder.path().string(), program("reprise"), "hunt", sample_game(), "--ticks", "999999999"}};
    ASSERT_TRUE(eventually([&] { return !std::filesystem::is_empty(folder.path()); }));
    hunting.signal(SIGINT);
    EXPECT_THAT(hunting.wait().out, StartsWith("Stopped early; 0 of 0 runs"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(Bugs, ABrokenInvariantEndsTheRunWithStatusOneAndLeavesItsRecording) {
    const std::string script = folder.write("script", "flag bug invariant\n1 press left\n2 press pause\n5 tap jump");
    const Outcome outcome =
        run({"env", "-C", folder.path(), sample_game(), "--headless", "--ticks", "99", "--script", script});
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, EndsWith("the run is recorded in failed-seed0-tick5.rec\n"));
    const Outcome replayed = play({"--replay", folder / "failed-seed0-tick5.rec"});
    EXPECT_EQ(replayed.status, 1);
    EXPECT_THAT(replayed.err, StartsWith("error: tick 5: the invariant \"nothing is spoilt\""));
}

TEST_F(Bugs, ShrinkKeepsToTheSameErrorWhateverItsNumbers) {
    EXPECT_THAT(shrunk("flag god\nflag bug error\n3 tap jump\n9 set up 0.75\n20 press left\n30 text x\n31 press "
                       "pause\n50 tap jump"),
                ElementsAre(StartsWith("# error: jump 1 went up (in the "), "seed 0", "flag bug error", "0 press up",
                            "1 press left", "2 press pause", "3 press jump"));
}

TEST_F(Bugs, ShrinkServesACrashInARunThatWentOnFromASave) {
    play({"--ticks", "40", "--bug", "crash", "--script", folder.write("first", "1 press left"), "--save",
          folder / "half"});
    EXPECT_THAT(shrunk("50 tap up\n60 press pause\n70 tap jump", {"--load", folder / "half"}),
                ElementsAre("# crash: signal 6 (Aborted)", "seed 0", "40 press pause", "41 press jump"));
    EXPECT_EQ(play({"--ticks", "42", "--script", folder / "run.txt", "--load", folder / "run.txt.save"}).status,
              128 + SIGABRT);
}

TEST_F(Bugs, APlayersTextStaysTextInTracesAndDescriptions) {
    const std::string name = "a \"b\" # \\ \n9 quit\x1b", typed = R"("\"# \\\n9 quit\u0000é")";
    play({"--ticks", "3", "--script", folder.write("script", "2 text " + typed), "--name", name, "--record",
          folder / "text.rec", "--trace", folder / "trace"});
    EXPECT_THAT(run_reprise({"info", folder / "text.rec"}).out, HasSubstr(R"(--name a "b" # \ \x0a9 quit\x1b)"));
    EXPECT_THAT(run_reprise({"trace", "list", folder / "trace"}).out, HasSubstr("{text: " + typed + ","));
}

TEST_F(Bugs, WhatCannotBeHuntedOrShrunkIsSaidPlainly) {
    play({"--ticks", "5", "--record", folder / "sound.rec"});
    const Outcome sound = shrink("sound.rec");
    EXPECT_EQ(sound.status, 1);
    EXPECT_THAT(sound.err, HasSubstr("nothing to shrink"));

    const std::string notes = folder.write("sound.txt", "my own notes");
    const std::pair<Outcome, std::string> cases[] = {
        {shrink("sound.rec"), "sound.txt exists already"},
        {shrink("sound.txt"), "sound.txt: "},
        {run_reprise({"shrink", sample_game(), folder / "sound.rec", "-o", folder / "sound.rec"}),
         "that is the recording"},
        {run_reprise({"hunt", folder / "none"}), "none: No such file"},
        {run_reprise({"hunt", "true"}), "true ended before its run began"},
        {run_reprise({"hunt", sample_game(), "--jobs", "0"}), "--jobs is 0"},
        {run_reprise({"hunt", sample_game(), "-o", notes}), "that is not a folder"},
        {hunt("moth", "1", "9"), "ended before its run began:\nerror: --bug"},
    };
    for (const auto& [outcome, cause] : cases) {
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    EXPECT_EQ(read_text(notes), "my own notes");
}

} // namespace reprise::test::debugging
