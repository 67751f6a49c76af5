#include "replay/playing.hpp"
#include "support/desktop.hpp"

#include <reprise/replay/recording.hpp>

namespace reprise::test::replaying {

class EveryGame : public testing::TestWithParam<std::string> {
protected:
    TempDir folder;
};

INSTANTIATE_TEST_SUITE_P(, EveryGame, testing::Values("workshop", REPRISE_GAMES),
                         [](const auto& game) { return game.param; });

TEST_P(EveryGame, AReplayAndARunBrokenByASaveEndOnTheHashOfTheUnbrokenRun) {
    const std::string recording = folder / "run.rec", save = folder / "half.save", rest = folder / "rest.rec";
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const std::string number = std::to_string(seed), half = std::to_string(Random::seeded(seed).between(0, 2500));
        SCOPED_TRACE(testing::Message() << "seed " << seed << ", saved at " << half);
        const std::string whole =
            end_of(GetParam(), {"--monkey", "--seed", number, "--ticks", "2500", "--record", recording});
        EXPECT_EQ(end_of(GetParam(), {"--replay", recording}), whole);
        end_of(GetParam(), {"--monkey", "--seed", number, "--ticks", half, "--save", save});
        EXPECT_EQ(end_of(GetParam(), {"--monkey", "--load", save, "--ticks", "2500", "--record", rest}), whole);
        if (seed > 2) continue;
        EXPECT_EQ(end_of(GetParam(), {"--replay", rest}), whole);
        const std::string script = folder.write("script", format_script(load_recording(recording).script()));
        EXPECT_EQ(end_of(GetParam(), {"--script", script, "--ticks", "2500"}), whole);
    }
}

TEST_P(EveryGame, HidesNoState) {
    for (const char* seed : {"1", "2"}) {
        EXPECT_EQ(end_of(GetParam(), {"--monkey", "--seed", seed, "--ticks", "1500", "--verify"}),
                  end_of(GetParam(), {"--monkey", "--seed", seed, "--ticks", "1500"}));
    }
}

TEST_P(EveryGame, RecordsItselfInAWindowAtAnUnevenFrameRateAndReplaysHeadless) {
    const Desktop desktop;
    const std::string trace = folder / "trace";
    Process game{desktop.here(
        {game_file(GetParam()), "--user-dir", folder.path(), "--trace", trace, "--dump", folder / "live"})};
    ASSERT_TRUE(eventually([&] { return !read_text(trace).empty(); }));
    desktop.focus(".");
    int stall = 0;
    for (const char* key : {"Return", "Right", "space", "Up", "F5", "Left", "F9", "Down"}) {
        desktop.xdotool({"keydown", key});
        game.signal(SIGSTOP);
        std::this_thread::sleep_for(std::chrono::milliseconds{stall = (stall + 70) % 310});
        game.signal(SIGCONT);
        desktop.xdotool({"sleep", "0.1", "keyup", key});
    }
    ASSERT_TRUE(eventually([&] { return read_text(trace).find(R"({"action":"down")") != std::string::npos; }));
    game.signal(SIGINT);
    ASSERT_EQ(game.wait().status, 0);

    const std::string recording = std::filesystem::directory_iterator{folder / "recordings"} -> path();
    end_of(GetParam(), {"--replay", recording, "--trace", folder / "again", "--dump", folder / "replayed"});
    EXPECT_TRUE(read_text(folder / "again") == read_text(trace));
    EXPECT_TRUE(read_text(folder / "replayed") == read_text(folder / "live"));
}

TEST(AnHourOfHorde, TakesUnderTwoMegabytes) {
    const TempDir folder;
    end_of("horde", {"--monkey", "--ticks", "216000", "--record", folder / "hour.rec"});
    EXPECT_EQ(load_recording(folder / "hour.rec").end, 216'000U);
    EXPECT_LT(file_size(folder / "hour.rec"), 2'000'000U);
}

} // namespace reprise::test::replaying
