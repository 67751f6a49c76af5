#include "app/helpers.hpp"

#include <reprise/replay/recording.hpp>

#include <SDL.h>

namespace reprise::test::app {

/// The game and the words of the command line are gone when this returns.
App start_sample(const std::vector<std::string>& flags) {
    std::vector<const char*> words{"sample"};
    for (const std::string& flag : flags) words.push_back(flag.c_str());
    return make_game().start(static_cast<int>(words.size()), words.data());
}

TEST(OwnLoop, AHeadlessFrameIsOneTickAndTheEndIsThatOfRun) {
    const std::vector<std::string> flags{"--ticks", "90", "--monkey", "--seed", "3", "--headless"};
    auto app = std::make_unique<App>(start_sample(flags));
    EXPECT_EQ(app->simulation()->tick(), 0u);
    for (Tick tick = 1; tick < 90; ++tick) {
        ASSERT_TRUE(app->frame());
        ASSERT_EQ(app->simulation()->tick(), tick);
    }
    EXPECT_FALSE(app->frame());
    EXPECT_FALSE(app->frame());
    testing::internal::CaptureStdout();
    EXPECT_EQ(app->finish(), 0);
    EXPECT_EQ(app->finish(), 0);
    EXPECT_EQ(testing::internal::GetCapturedStdout(), run_headless(flags).out);
    EXPECT_EQ(app->simulation(), nullptr);
}

TEST(OwnLoop, HelpAndBadFlagsRunNoFrameAndGiveTheirStatus) {
    for (const auto& [flag, status] : {std::pair{"--help", 0}, {"--tiks", 2}, {"--headless", 2}}) {
        App app = start_sample({flag});
        EXPECT_EQ(app.simulation(), nullptr) << flag;
        EXPECT_FALSE(app.frame()) << flag;
        EXPECT_EQ(app.finish(), status) << flag;
    }
}

TEST(OwnLoop, AnErrorInARuleEndsTheLoopAndKeepsTheStoredValues) {
    const TempDir folder;
    const std::string script = folder.write("script", "0 press pause\n0 press left\n5 tap jump");
    App app = start_sample(
        {"--headless", "--ticks", "99", "--bug", "error", "--script", script, "--user-dir", folder.path()});
    testing::internal::CaptureStderr();
    int frames = 0;
    while (app.frame()) ++frames;
    EXPECT_EQ(app.finish(), 2);
    EXPECT_THAT(testing::internal::GetCapturedStderr(),
                testing::MatchesRegex("error: jump 1 went wrong[^\n]*\nthe run is recorded in [^\n]*crash-[^\n]*\n"));
    EXPECT_EQ(frames, 5);
    EXPECT_THAT(read_text(folder / "stored/reprise--test--sample--Record.json"), HasSubstr("\"best\":1"));
}

TEST(OwnLoop, AnAppThatIsDroppedOrReplacedLetsTheGameQuitAndFinishesItsFiles) {
    const TempDir folder;
    const auto start = [&](const std::string& name) {
        return start_sample(
            {"--headless", "--ticks", "99", "--record", folder / name, "--trace", folder / (name + "t")});
    };
    {
        App app = start("replaced");
        app.frame();
        app = start("dropped");
        app.frame();
    }
    for (const std::string name : {"replaced", "dropped"}) {
        const Recording recording = load_recording(folder / name);
        EXPECT_EQ(recording.end, 2u);
        EXPECT_TRUE(recording.final_hash);
        EXPECT_THAT(read_text(folder / (name + "t")), HasSubstr("QuitRequested"));
    }
}

TEST(OwnLoop, InAWindowEachFrameReturnsAndThePlayersFolderIsKept) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    const TempDir folder;
    App app = start_sample({"--user-dir", folder.path(), "--start-wave", "4"});
    ASSERT_NE(app.simulation(), nullptr);
    while (app.simulation()->tick() < 3) ASSERT_TRUE(app.frame());
    EXPECT_EQ(app.simulation()->world().get<sample::Flags>().start_wave, 4);
    EXPECT_EQ(app.finish(), 0);
    EXPECT_THAT(read_text(folder / "stored/reprise--test--sample--Record.json"), HasSubstr("\"runs\":1"));
}

TEST(OwnLoop, AWindowThatFailsToStartItsRunGivesTheErrorAndNoFrame) {
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHintWithPriority(SDL_HINT_AUDIODRIVER, "dummy", SDL_HINT_OVERRIDE);
    const TempDir folder;
    testing::internal::CaptureStderr();
    App app = start_sample({"--user-dir", folder.path(), "--load", folder.write("bad.save", "no save")});
    EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("error: " + (folder / "bad.save").string()));
    EXPECT_FALSE(app.frame());
    EXPECT_EQ(app.finish(), 2);
}

} // namespace reprise::test::app
