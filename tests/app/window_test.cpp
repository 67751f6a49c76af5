#include "app/helpers.hpp"
#include "support/desktop.hpp"

namespace reprise::test::app {

TEST(InAWindow, KeysTextAndClicksReachTheGameAndItsValuesAreKept) {
    const Desktop desktop;
    const TempDir folder;
    Process game{desktop.here({sample_program(), "--trace", folder / "trace"})};
    const auto traced = [&](std::string_view text) {
        return eventually([&] { return read_text(folder / "trace").find(text) != std::string::npos; });
    };
    ASSERT_TRUE(traced("SceneEntered"));
    const std::string window = desktop.focus("Sample");

    // SDL takes a press within 2 ms of the release for the key's own repeat.
    desktop.xdotool({"key", "--delay", "8", "j", "j", "j"});
    desktop.xdotool({"type", "X"});
    EXPECT_TRUE(traced(R"(X","player":0})"));

    // At 400 by 200, the 64 by 32 screen is enlarged six times, with bars of 8 and 4 pixels.
    desktop.xdotool({"windowsize", "--sync", window, "400", "200"});
    desktop.xdotool({"mousemove", "--window", window, "68", "124", "click", "1"});
    EXPECT_TRUE(traced(R"({"at":{"x":10,"y":20}})")) << read_text(folder / "trace");

    desktop.xdotool({"key", "F11"});
    const std::filesystem::path kept = desktop.players_folders() / "Sample";
    EXPECT_TRUE(eventually(
        [&] { return read_text(kept / "settings.json").find("\"full_screen\":true") != std::string::npos; }));

    game.signal(SIGINT);
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_TRUE(traced("QuitRequested"));
    EXPECT_THAT(read_text(kept / "stored/reprise--test--sample--Record.json"), HasSubstr("\"best\":3"));
}

TEST(InAWindow, TheGameOutlastsAWindowOfOnePixelAHiddenOneAndAStall) {
    const Desktop desktop;
    const TempDir folder;
    Process game{desktop.here({sample_program(), "--trace", folder / "trace", "--dump", folder / "dump"})};
    const std::string window = desktop.focus("Sample");
    const auto jump_is_heard = [&] {
        const std::size_t before = read_text(folder / "trace").size();
        desktop.xdotool({"key", "j"});
        return eventually(
            [&] { return read_text(folder / "trace").find("ActionReleased", before) != std::string::npos; });
    };

    desktop.xdotool({"windowsize", "--sync", window, "1", "1", "mousemove", "--window", window, "0", "0"});
    EXPECT_TRUE(jump_is_heard());
    desktop.xdotool({"windowunmap", "--sync", window, "sleep", "0.1", "windowsize", window, "300", "1", "windowmap",
                     "--sync", window});
    desktop.focus("Sample");
    EXPECT_TRUE(jump_is_heard());
    game.signal(SIGSTOP);
    desktop.xdotool({"key", "j", "sleep", "0.3", "key", "j", "Escape"});
    game.signal(SIGCONT);

    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 0) << outcome;
    EXPECT_THAT(read_text(folder / "dump"), HasSubstr("\"jumps\":4"));
}

TEST(InAWindow, WithNoDisplayTheGameSaysSoInsteadOfRunningUnseen) {
    const TempDir folder;
    const Outcome outcome = run({"env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "SDL_VIDEODRIVER", "-u",
                                 "XDG_RUNTIME_DIR", sample_program(), "--user-dir", folder.path(), "--ticks", "1"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("there is no display"));
}

TEST(InAWindow, WithNoOpenGlTheGameSaysSo) {
    const TempDir folder;
    const Outcome outcome = run({"env", "SDL_VIDEODRIVER=dummy", sample_program(), "--user-dir", folder.path()});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("OpenGL 3.3 is not available"));
}

TEST(InAWindow, WithAGraphicsDriverThatIsMissingOrTooOldTheGameSaysSo) {
    const Desktop desktop;
    const TempDir empty;
    for (const std::string& setting :
         {"LIBGL_DRIVERS_PATH=" + empty.path().string(), std::string("MESA_GL_VERSION_OVERRIDE=2.1")}) {
        const Outcome outcome = run(desktop.here({setting, sample_program(), "--ticks", "1"}));
        EXPECT_EQ(outcome.status, 2) << outcome;
        EXPECT_THAT(outcome.err, HasSubstr("OpenGL 3.3 is not available"));
    }
}

TEST(InAWindow, WithNoSoundCardTheGameWarnsInOneLine) {
    const TempDir folder;
    const Outcome outcome = run({"env", "SDL_VIDEODRIVER=offscreen", "SDL_AUDIODRIVER=alsa", "AUDIODEV=unplugged",
                                 sample_program(), "--user-dir", folder.path(), "--ticks", "2"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("warning: no audio device[^\n]*\n"));
}

TEST(InAWindow, WithNoAudioDeviceOrHomeFolderTheGameWarnsOnceOfEachAndGoesOn) {
    const TempDir folder;
    const Outcome outcome =
        run({"env", "-u", "HOME", "-u", "XDG_DATA_HOME", "SDL_VIDEODRIVER=offscreen", "SDL_AUDIODRIVER=none",
             sample_program(), "--ticks", "9", "--script", folder.write("script", "1 tap jump\n3 tap jump")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, testing::MatchesRegex("warning: cannot make the player's folder[^\n]*\n"
                                                   "warning: no audio device[^\n]*\n"));
}

} // namespace reprise::test::app
