// What a run that goes wrong leaves behind, and what it says.
#include "replay/playing.hpp"
#include "support/desktop.hpp"

#include <reprise/replay/recording.hpp>

#include <algorithm>

namespace reprise::test::replaying {

class Crashes : public testing::Test {
protected:
    /// A run of nine ticks in the player's folder; a fault comes in tick 5.
    Outcome play(const std::string& fault, const Words& more = {}, const std::string& game = "faulty") const {
        Words words{game_file(game), "--user-dir", folder.path(), "--ticks", "9", "--fault", fault};
        words.insert(words.begin(), launcher.begin(), launcher.end());
        words.insert(words.end(), more.begin(), more.end());
        return run(std::move(words));
    }

    /// Oldest first.
    Words recordings(std::string_view prefix) const {
        Words files;
        for (const auto& entry : std::filesystem::directory_iterator{folder / "recordings"}) {
            if (entry.path().filename().string().starts_with(prefix)) files.push_back(entry.path());
        }
        std::ranges::sort(files);
        return files;
    }

    static int count_of(const std::string& text, std::string_view part) {
        int count = 0;
        for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
        return count;
    }

    std::string stored() const { return read_text(folder / "stored/Progress.json"); }

    TempDir folder;
    /// A sanitizer would turn a signal into an exit status of its own.
    Words launcher{"prlimit",
                   "--core=0",
                   "env",
                   "SDL_VIDEODRIVER=offscreen",
                   "SDL_AUDIODRIVER=dummy",
                   "ASAN_OPTIONS=detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_abort=0",
                   "UBSAN_OPTIONS=handle_segv=0:handle_sigbus=0:handle_sigfpe=0:handle_abort=0"};
};

TEST_F(Crashes, EachKindSaysOnceWhereItsRecordingIsAndEndsAsItWouldHave) {
    const std::pair<std::string, int> faults[] = {{"error", 2},
                                                  {"invariant", 1},
                                                  {"odd_exception", 2},
                                                  {"terminate", 128 + SIGABRT},
                                                  {"abort", 128 + SIGABRT},
                                                  {"bad_page", 128 + SIGSEGV},
                                                  {"overflow", 128 + SIGSEGV},
                                                  {"fpe", 128 + SIGFPE},
                                                  {"bus", 128 + SIGBUS},
                                                  {"ill", 128 + SIGILL}};
    for (const auto& [fault, status] : faults) {
        SCOPED_TRACE(fault);
        std::filesystem::remove_all(folder / "stored");
        std::filesystem::remove_all(folder / "recordings");
        const Outcome outcome = play(fault, {"--headless"});
        EXPECT_EQ(outcome.status, status);
        ASSERT_EQ(recordings("crash-").size(), 1U);
        const std::string file = recordings("crash-").front();
        EXPECT_THAT(outcome.err, HasSubstr("the run is recorded in " + file + "\n"));
        EXPECT_EQ(count_of(outcome.err, "recorded in"), 1);
        EXPECT_EQ(load_recording(file).end, 6U);

        const std::string asked = folder / "asked.rec";
        EXPECT_THAT(play(fault, {"--headless", "--record", asked}).err, HasSubstr("recorded in " + asked + "\n"));
        EXPECT_EQ(recordings("crash-").size(), 2U);
    }
}

TEST_F(Crashes, AGamesOwnHandlerStillRuns) {
    launcher.emplace_back("OWN_HANDLER=1");
    const Outcome outcome = play("bad_page", {"--headless"});
    EXPECT_EQ(outcome.status, 77);
    EXPECT_THAT(outcome.err, HasSubstr("the run is recorded in"));
}

TEST_F(Crashes, TheNextLaunchTellsOfAKilledRunAndItOutlivesTheRotation) {
    EXPECT_EQ(play("kill", {"--headless"}).status, 128 + SIGKILL);
    const Outcome next = play("none", {"--headless"});
    ASSERT_EQ(recordings("crash-").size(), 1U);
    const std::string file = recordings("crash-").front();
    EXPECT_EQ(next.err, "an earlier run was cut short; it is recorded in " + file + "\n");
    for (int i = 0; i < 12; ++i) EXPECT_EQ(play("none", {"--headless"}).err, "");
    EXPECT_EQ(recordings("run-").size(), 10U);
    EXPECT_EQ(load_recording(file).end, 6U);
}

TEST_F(Crashes, ALoopOfThemIsBoundedAndPushesOutNeitherItsFirstNorAnotherDays) {
    const std::string earlier = folder.write("recordings/crash-2001-01-01-000000-000000.rec", "");
    Words loop;
    for (int i = 100; i < 200; ++i)
        loop.push_back(folder.write("recordings/crash-2001-01-02-000000-000" + std::to_string(i) + ".rec", ""));
    play("none", {"--headless"});
    EXPECT_EQ(recordings("crash-").size(), 50U);
    EXPECT_THAT(recordings("crash-"), testing::IsSupersetOf({earlier, loop.front(), loop.back()}));
}

TEST_F(Crashes, TheRecordingOfACopyThatStillRunsIsLeftAlone) {
    Words command = launcher;
    command.insert(command.end(), {game_file("faulty"), "--user-dir", folder.path()});
    Process copy{command};
    ASSERT_TRUE(eventually([&] { return stored().find("ticks") != std::string::npos; }));
    const std::string file = recordings("run-").front();
    for (int i = 0; i < 12; ++i) EXPECT_THAT(play("none", {"--headless"}).err, Not(HasSubstr("cut short")));
    copy.signal(SIGINT);
    EXPECT_EQ(copy.wait().status, 0);
    EXPECT_TRUE(load_recording(file).final_hash);
    EXPECT_THAT(recordings("crash-"), testing::IsEmpty());
}

TEST_F(Crashes, StoredValuesAreWrittenAsTheyStandWhenARuleThrows) {
    for (const Words& mode : {Words{"--headless"}, Words{}}) {
        for (const std::string fault : {"error", "odd_exception"}) {
            std::filesystem::remove_all(folder / "stored");
            EXPECT_NE(play(fault, mode).status, 0);
            EXPECT_THAT(stored(), HasSubstr("\"ticks\":6")) << fault;
        }
    }
}

TEST_F(Crashes, ARunThatCannotBeginLeavesTheStoredValuesAlone) {
    play("none", {"--headless", "--save", folder / "early.save"});
    play("none", {"--headless"});
    const std::string before = stored();
    EXPECT_THAT(before, HasSubstr("\"ticks\":18"));
    EXPECT_EQ(play("none", {"--headless", "--load", folder / "early.save", "--seed", "7"}).status, 2);
    EXPECT_EQ(play("none", {"--headless", "--record", "/dev/full"}).status, 2);
    EXPECT_EQ(stored(), before);
}

TEST_F(Crashes, AShippedGamePlaysOnPastABrokenInvariantAndItsRecordingShowsIt) {
    for (const Words& mode : {Words{"--headless"}, Words{}}) {
        std::filesystem::remove_all(folder / "stored");
        const Outcome outcome = play("invariant", mode, "faulty_shipped");
        EXPECT_EQ(outcome.status, 0) << outcome;
        EXPECT_EQ(count_of(outcome.err, "the roof holds"), 1);
        const std::string file = recordings("crash-").back();
        EXPECT_THAT(outcome.err, HasSubstr("the run is recorded in " + file));
        EXPECT_EQ(load_recording(file).end, 9U);

        const Outcome replayed = headless("faulty", {"--replay", file});
        EXPECT_EQ(replayed.status, 1);
        EXPECT_THAT(replayed.err, HasSubstr("error: tick 5: the invariant \"the roof holds\""));
    }
    EXPECT_EQ(play("invariant", {"--headless", "--monkey"}, "faulty_shipped").status, 1);
}

} // namespace reprise::test::replaying
