#include "app/helpers.hpp"

#include <reprise/assets/pixels.hpp>
#include <reprise/audio/clips.hpp>
#include <reprise/audio/wav.hpp>

#include <algorithm>

namespace reprise::test::app {

/// What `--dump` writes after ten ticks with these flags, less its layout.
std::string dump_after(std::vector<std::string> flags) {
    const TempDir folder;
    flags.insert(flags.end(), {"--ticks", "10", "--dump", folder / "dump.json"});
    const Outcome outcome = run_headless(std::move(flags));
    EXPECT_EQ(outcome.status, 0) << outcome;
    std::string dump = read_text(folder / "dump.json");
    std::erase_if(dump, [](char one) { return one == ' ' || one == '\n'; });
    return dump;
}

TEST(Flags, AHeadlessRunEndsWithItsTickAndAHashThatDependsOnTheSeed) {
    const auto last_line = [](const std::string& seed) {
        return run_headless({"--ticks", "500", "--monkey", "--seed", seed}).last_line();
    };
    EXPECT_THAT(last_line("1"), testing::MatchesRegex("tick=500 hash=[0-9a-f]{16}"));
    EXPECT_EQ(last_line("1"), last_line("1"));
    EXPECT_NE(last_line("1"), last_line("2"));
    EXPECT_EQ(last_line("010"), last_line("10"));
    EXPECT_EQ(last_line("0"), run_headless({"--ticks=500", "--monkey"}).last_line());
    EXPECT_THAT(run_headless({"--ticks", "0"}).last_line(), testing::StartsWith("tick=0 "));
}

TEST(Flags, QuitRequestedEndsTheRunAfterItsTick) {
    const TempDir folder;
    const Outcome outcome = run_headless({"--ticks", "100", "--script", folder.write("quit.txt", "7 tap cancel")});
    EXPECT_THAT(outcome.last_line(), testing::StartsWith("tick=8 "));
}

TEST(Flags, TheTraceHasALineForEachEventFromTheFirst) {
    const TempDir folder;
    run_headless({"--ticks", "9", "--script", folder.write("jump.txt", "4 tap jump"), "--trace", folder / "trace"});
    const std::string trace = read_text(folder / "trace");
    EXPECT_THAT(trace.substr(0, trace.find('\n')), HasSubstr("\"GameStarted\""));
    EXPECT_THAT(trace, HasSubstr(R"("tick":4,"type":"ActionPressed")"));
    EXPECT_THAT(trace, Not(HasSubstr("\n\n")));
}

TEST(Flags, AGamesOwnFlagsBecomeItsState) {
    EXPECT_THAT(dump_after({}), HasSubstr(R"("start_wave":1,"speed":null,"god":false)"));
    EXPECT_THAT(dump_after({"--start-wave", "-3", "--speed=.5", "--god", "--name", "a\"#b", "--level", "Hard"}),
                HasSubstr(R"("start_wave":-3,"speed":0.5,"god":true,"name":"a\"#b","level":"hard")"));
}

TEST(Flags, TheCommandLineOverridesAScriptsSeedAndFlags) {
    const TempDir folder;
    const std::string script = folder.write("script.txt", "seed 5\nflag start-wave 4\nflag god\n");
    EXPECT_EQ(dump_after({"--script", script}), dump_after({"--seed", "5", "--start-wave", "4", "--god"}));
    EXPECT_EQ(dump_after({"--script", script, "--seed", "6", "--start-wave", "2", "--god=false"}),
              dump_after({"--seed", "6", "--start-wave", "2"}));
}

TEST(Flags, AScreenshotHasTheLogicalSizeAndShowsAFileThatAFlagOpened) {
    const TempDir folder;
    const Color red = Color::rgb(0xff0000);
    write_png({2, 2, {red, red, red, red}}, folder / "red.png");
    const Outcome outcome =
        run_headless({"--ticks", "1", "--picture", folder / "red.png", "--screenshot", folder / "shot.png"});
    ASSERT_EQ(outcome.status, 0) << outcome;
    const Assets files;
    const Pixels& shot = files.get(files.open<Pixels>(folder / "shot.png"));
    ASSERT_EQ((Vec2i{shot.width, shot.height}), (Vec2i{64, 32}));
    EXPECT_EQ(shot.at(32, 16), red);
    EXPECT_EQ(shot.at(0, 0), Color::rgb(0x0000ff));
}

TEST(Flags, AudioHoldsEachSoundAtItsTickAndThePlayersVolume) {
    const TempDir folder;
    WavWriter{folder / "beep.wav"}.write(std::vector<float>(9600, 0.5f));
    const auto samples_after = [&](const std::string& script) {
        run_headless({"--ticks", "60", "--beep", folder / "beep.wav", "--script", folder.write("script.txt", script),
                      "--audio", folder / "run.wav"});
        const Assets files;
        return *files.get(files.open<SoundClip>(folder / "run.wav")).samples;
    };
    constexpr std::size_t per_tick = 1600;
    const std::vector<float> loud = samples_after("30 tap jump");
    ASSERT_EQ(loud.size(), 60 * per_tick);
    EXPECT_EQ(*std::max_element(loud.begin(), loud.begin() + 30 * per_tick), 0);
    EXPECT_GT(loud[31 * per_tick], 0.3);
    const std::vector<float> soft = samples_after("state Settings {\"effects_volume\": 0.5}\n30 tap jump");
    EXPECT_NEAR(soft.at(31 * per_tick), loud[31 * per_tick] / 2, 0.001);
    EXPECT_EQ(samples_after("state Settings {\"master_volume\": 80}\n30 tap jump"), loud);
}

TEST(Flags, HelpListsTheGamesOwn) {
    const Outcome outcome = run({sample_program(), "--help"});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.out, testing::ContainsRegex("--start-wave N +the first wave"));
    EXPECT_THAT(outcome.out, HasSubstr("--level easy|hard"));
}

TEST(Flags, BadUsageOrInputGivesStatusTwoAndTheCause) {
    const TempDir folder;
    const std::string script = folder.write("bad.txt", "1 tap jump\n2 tap jmup\n");
    const std::pair<std::vector<std::string>, std::string> cases[] = {
        {{}, "--headless needs --ticks"},
        {{"--ticks", "-1"}, "--ticks: \"-1\" is not a whole number"},
        {{"--ticks", "1", "--ticks", "2"}, "--ticks: it is given more than once"},
        {{"--tikcs", "1"}, R"(no flag named "--tikcs"; the nearest is "--ticks")"},
        {{"--ticks", "1", "stray"}, "unexpected argument \"stray\""},
        {{"--ticks", "1", "--trace", "--monkey"}, "--trace: a value must come before --monkey"},
        {{"--ticks", "1", "--script", script}, script + R"(:2: no action named "jmup"; the nearest is "jump")"},
        {{"--ticks", "1", "--script", folder.write("flag.txt", "flag start-wave x\n")},
         "flag.txt: in a flag line: --start-wave"},
        {{"--ticks", "1", "--script", folder / "none.txt"}, "none.txt: cannot read it: No such file"},
        {{"--ticks", "1", "--script", folder.path()}, "cannot read it: Is a directory"},
        {{"--ticks", "1", "--script", script, "--trace", script}, "--script and --trace name the same file"},
        {{"--ticks", "1", "--dump", folder / "no" / "dump.json"}, "there is no folder"},
        {{"--ticks", "1", "--trace", "/dev/full"}, "/dev/full: cannot write it: No space"},
        {{"--ticks", "1", "--start-wave", "many"}, "--start-wave: expected a number, found \"many\""},
        {{"--ticks", "1", "--start-wave", "1.5"}, "--start-wave: expected a whole number"},
        {{"--ticks", "1", "--level", "herd"}, "the nearest is \"hard\""},
        {{"--ticks", "1", "--picture", folder / "none.png"}, "none.png"},
        {{"--ticks", "1", "--assets", folder / "nowhere"}, "nowhere"},
        {{"--ticks", "1", "--user-dir", script}, "cannot make the folder"},
    };
    for (const auto& [flags, cause] : cases) {
        const Outcome outcome = run_headless(flags);
        EXPECT_EQ(outcome.status, 2) << cause;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
        EXPECT_THAT(outcome.out, IsEmpty());
    }
}

TEST(Flags, AnOutputThatCannotBeWrittenDoesNotCostTheScreenshot) {
    const TempDir folder;
    const Outcome outcome = run_headless({"--ticks", "1", "--dump", "/dev/full", "--screenshot", folder / "shot.png"});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("/dev/full: cannot write it"));
    EXPECT_THAT(read_text(folder / "shot.png"), testing::StartsWith("\x89PNG"));
}

TEST(Flags, AssetsAreFoundFromAnyFolderAndAMissingOrBrokenOneIsNamed) {
    const TempDir folder;
    const auto run_hello = [&](std::vector<std::string> flags) {
        flags.insert(flags.begin(), {"env", "-C", folder.path(), program("hello"), "--headless", "--ticks", "1"});
        return run(std::move(flags));
    };
    EXPECT_EQ(run_hello({}).status, 0);
    const Outcome missing = run_hello({"--assets", "."});
    folder.write("hero.png", "not a picture");
    for (const Outcome& outcome : {missing, run_hello({"--assets", ".", "--screenshot", "shot.png"})}) {
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("hero.png"));
    }
}

TEST(Flags, TheTextFileBesideAProgramNamesItsAssets) {
    const TempDir folder;
    std::filesystem::copy(program("hello"), folder / "hello");
    std::filesystem::copy(source_dir() / "examples/hello/assets", folder / "my art");
    const auto run_with = [&](std::string_view text) {
        folder.write("hello-assets", text);
        return run({folder / "hello", "--headless", "--ticks", "1"});
    };
    EXPECT_EQ(run_with("my art\r\n").status, 0);
    for (const char* text : {"", "elsewhere\n"}) {
        const Outcome outcome = run_with(text);
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr("hello-assets: it should name the folder of assets"));
    }
}

} // namespace reprise::test::app
