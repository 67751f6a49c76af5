#include "debugging/helpers.hpp"

namespace reprise::test::debugging {

struct Compare : testing::Test {
    void SetUp() override {
        if (!std::filesystem::exists(by_gcc)) GTEST_SKIP() << "needs g++ and clang++ on x86-64";
    }
    /// Records 60 ticks with these flags.
    std::string record(std::vector<std::string> flags = {}) const {
        const std::string file = folder / "a run; é.rec";
        flags.insert(flags.begin(), {by_gcc, "--headless", "--ticks", "60", "--record", file});
        const Outcome outcome = run(std::move(flags));
        EXPECT_EQ(outcome.status, 0) << outcome;
        return file;
    }

    const std::string by_gcc = (build_dir() / "test-bin" / "draws_gcc").string();
    const std::string by_clang = (build_dir() / "test-bin" / "draws_clang").string();
    TempDir folder;
};

TEST_F(Compare, TwoDrawsAmongOneCallsArgumentsAreNamedByTickAndField) {
    const Outcome outcome = run_reprise({"compare", by_gcc, by_clang, record({"--careless-tick", "37"})});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(lines_of(outcome.out), ElementsAre("the builds first differ on tick 37 (A -> B):",
                                                   ContainsRegex("^  Field, entity .*, Seed.place.x: 0.* -> 0"),
                                                   ContainsRegex("^  Field, entity .*, Seed.place.y: 0.* -> 0")));
}

TEST_F(Compare, ADifferenceIsFoundOnTheFirstTickOnTheLastAndWhenItHealsAgain) {
    for (const std::string tick : {"0", "20", "59"}) {
        const Outcome outcome =
            run_reprise({"compare", by_clang, by_gcc, record({"--careless-tick", tick, "--mends"})});
        EXPECT_EQ(outcome.status, 1) << outcome;
        EXPECT_THAT(outcome.out, StartsWith("the builds first differ on tick " + tick + " "));
    }
}

TEST_F(Compare, DrawsInBracesAgreeAndSoDoBuildsThatBothDivergeFromTheRecording) {
    const Outcome careful = run_reprise({"compare", by_gcc, by_clang, record()});
    EXPECT_EQ(careful.status, 0) << careful;
    EXPECT_THAT(careful.out, StartsWith("the builds agree on every tick, and each loads the other's save: tick=60 "));
    EXPECT_EQ(run_reprise({"compare", by_clang, by_clang, record({"--careless-tick", "5"})}).status, 0);
}

TEST_F(Compare, ALauncherStartsItsBuildAndMayHaveQuotedArguments) {
    const std::string script = folder.write("my launcher", "echo \"$1\" >\"$0.said\"; shift; exec \"$@\"\n");
    const Outcome outcome =
        run_reprise({"compare", by_gcc, by_clang, record(), "--launcher-b", "sh \"" + script + "\" \"two words\""});
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_EQ(read_text(script + ".said"), "two words\n");
}

TEST_F(Compare, ABuildThatCannotPlayTheRecordingIsAnErrorAndNoAgreement) {
    const Outcome other = run_reprise({"compare", by_gcc, sample_game(), record()});
    EXPECT_EQ(other.status, 2);
    EXPECT_THAT(other.err, ContainsRegex("B .*sample_game. could not begin its run; exit status 2"));
    EXPECT_THAT(other.err, HasSubstr("it is a recording of \"Draws\""));
    EXPECT_EQ(run_reprise({"compare", by_gcc, by_clang, folder.write("text.rec", "text")}).status, 2);
    EXPECT_EQ(run_reprise({"compare", by_gcc, by_clang, record(), "--launcher-a", "true"}).status, 2);
}

TEST_F(Compare, ARecordingOfACrashIsComparedUpToTheCrash) {
    const std::string script = folder.write("crash.txt", "3 press pause\n3 press left\n9 tap jump\n");
    run({sample_game(), "--headless", "--ticks", "20", "--bug", "error", "--script", script, "--record",
         folder / "r.rec"});
    const Outcome outcome = run_reprise({"compare", sample_game(), sample_game(), folder / "r.rec"});
    EXPECT_EQ(outcome.status, 1) << outcome;
    EXPECT_THAT(outcome.out, StartsWith("the builds agree as far as both get\n"));
    EXPECT_THAT(outcome.out, HasSubstr("jump 1 went wrong"));
}

} // namespace reprise::test::debugging
