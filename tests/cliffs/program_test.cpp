#include "drawn_map.hpp"
#include "support/corpus.hpp"
#include "support/desktop.hpp"

#include <gmock/gmock.h>

namespace reprise::test::cliffs_program {

using testing::HasSubstr;

/// The first line of a trace for an event of that type; empty if there is none.
std::string first_event(const std::string& trace, const std::string& type) {
    const std::size_t found = trace.find('"' + type + '"');
    if (found == std::string::npos) return {};
    const std::size_t start = trace.rfind('\n', found) + 1;
    return trace.substr(start, trace.find('\n', found) - start);
}

int number_in(const std::string& line, const std::string& key) {
    return std::stoi(line.substr(line.find('"' + key + "\":") + key.size() + 3));
}

TEST(CliffsProgram, TheBundledScriptWinsWithTheSameHashEveryTime) {
    const TempDir folder;
    const auto win = [&] {
        return run({program("cliffs"), "--headless", "--ticks", "2400", "--script",
                    source_dir() / "games/cliffs/scripts/win.txt", "--trace", folder / "trace"});
    };
    const Outcome first = win();
    ASSERT_EQ(first.status, 0) << first;
    EXPECT_THAT(read_text(folder / "trace"), HasSubstr("Ending\""));
    EXPECT_THAT(first.last_line(), testing::StartsWith("tick=2400 hash="));
    EXPECT_EQ(win().last_line(), first.last_line());
}

TEST(CliffsProgram, AMapStartsInPlayAndTheTraceLeadsFromAFallBackToThePress) {
    const TempDir folder;
    const Outcome outcome =
        run({program("cliffs"), "--headless", "--ticks", "90", "--map", drawn_map(folder, {"SF", ".#", ".."}, 24),
             "--script", folder.write("script", "0 tap right\n"), "--trace", folder / "trace"});
    ASSERT_EQ(outcome.status, 0) << outcome;

    const std::string trace = read_text(folder / "trace");
    const std::vector<std::string> chain{"ActionPressed", "MoveRequested", "MoveEnded", "FallRequested", "FallEnded"};
    for (std::size_t link = 1; link < chain.size(); ++link) {
        EXPECT_EQ(number_in(first_event(trace, chain[link]), "cause"),
                  number_in(first_event(trace, chain[link - 1]), "id"))
            << chain[link];
    }
    EXPECT_EQ(number_in(first_event(trace, "MoveEnded"), "tick"), 16);
    EXPECT_EQ(number_in(first_event(trace, "FallEnded"), "x"), 1);
    EXPECT_EQ(number_in(first_event(trace, "FallEnded"), "y"), 2);
}

TEST(CliffsProgram, AMapThatCannotBePlayedIsNamedWithItsCause) {
    const TempDir folder;
    std::string isometric = read_text(drawn_map(folder, {".."}));
    isometric.replace(isometric.find("orthogonal"), 10, "isometric");
    const std::pair<std::string, std::string> cases[] = {{folder.write("tilted.tmx", isometric), "orthogonal"},
                                                         {drawn_map(folder, {"#"}), "every cell is solid"}};
    for (const auto& [map, cause] : cases) {
        const Outcome outcome = run({program("cliffs"), "--headless", "--ticks", "1", "--map", map});
        EXPECT_EQ(outcome.status, 2);
        EXPECT_THAT(outcome.err, HasSubstr(std::filesystem::path{map}.filename()));
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
}

TEST(CliffsProgram, AMissingOrBrokenFileIsNamedWithThePlaceAndTheCause) {
    struct Case {
        std::string file{};
        std::optional<std::string> content{};
        std::string message{};
        /// A file that the title screen does not use gives only a warning.
        int status = 2;
    };
    const Case cases[] = {{"assets/island.tmx", "<map>\n<layer</map>", "island.tmx:2", 0},
                          {"assets/tiles.tsx", {}, "tiles.tsx"},
                          {"assets/tiles.png", {}, "tiles.png"},
                          {"assets/hero.png", "GIF", "hero.png"},
                          {"assets/hero.json", "{\n\n]", "hero.json:3"},
                          {"assets/sounds/fall.wav", "RIFF", "fall.wav", 0},
                          {"assets/sounds/step.wav", {}, "step.wav"},
                          {"assets/music/island.ogg", "OggS", "island.ogg"},
                          {"script", {}, "script"},
                          {"script", "0 tap left\n9 tap rihgt\n", "script:2"}};
    for (const auto& [file, content, message, status] : cases) {
        const TempDir folder;
        std::filesystem::copy(source_dir() / "games/cliffs/assets", folder / "assets",
                              std::filesystem::copy_options::recursive);
        folder.write("script", "");
        std::filesystem::remove(folder / file);
        if (content) folder.write(file, *content);
        const Outcome outcome = run({program("cliffs"), "--headless", "--ticks", "1", "--assets", folder / "assets",
                                     "--script", folder / "script", "--audio", folder / "heard.wav"});
        EXPECT_EQ(outcome.status, status) << file;
        EXPECT_THAT(outcome.err, HasSubstr(message));
    }
}

TEST(CliffsProgram, MapsMadeElsewhereCanBeWalked) {
    REPRISE_NEEDS_CORPUS();
    const TempDir folder;
    for (const char* map : {"desert.tmx", "orthogonal-outside.tmx"}) {
        const Outcome outcome =
            run({program("cliffs"), "--headless", "--ticks", "100", "--map", corpus_dir() / "tiled" / map, "--script",
                 folder.write("script", "0 press right\n40 press down\n"), "--trace", folder / "trace"});
        ASSERT_EQ(outcome.status, 0) << outcome;
        const std::string trace = read_text(folder / "trace");
        const std::string last =
            first_event(trace.substr(trace.rfind('\n', trace.rfind("\"MoveEnded\""))), "MoveEnded");
        EXPECT_EQ(number_in(last, "x"), 3) << map;
        EXPECT_EQ(number_in(last, "y"), 3) << map;
    }
}

TEST(CliffsProgram, RealKeysPlayItInAWindow) {
    const Desktop desktop;
    const TempDir folder;
    Process game{desktop.here({program("cliffs"), "--trace", folder / "trace"})};
    const auto traced = [&](std::string_view text) {
        return eventually([&] { return read_text(folder / "trace").find(text) != std::string::npos; });
    };
    ASSERT_TRUE(traced("SceneEntered"));
    desktop.focus("Cliffs");
    desktop.xdotool({"key", "--delay", "0", "Return"});
    ASSERT_TRUE(traced("SceneLeft"));

    // The hero starts on (15, 24). A tap within one frame is a step, and a held key walks on to the camp fire.
    desktop.xdotool({"key", "--delay", "0", "a"});
    ASSERT_TRUE(traced("MoveEnded"));
    EXPECT_EQ(number_in(first_event(read_text(folder / "trace"), "MoveEnded"), "x"), 14);
    desktop.xdotool({"keydown", "Left"});
    ASSERT_TRUE(traced("MoveBlocked"));
    desktop.xdotool({"keyup", "Left"});
    EXPECT_EQ(number_in(first_event(read_text(folder / "trace"), "MoveBlocked"), "x"), 11);

    desktop.xdotool({"key", "F5"});
    ASSERT_TRUE(traced("GameSaved"));
    desktop.xdotool({"key", "z"});
    ASSERT_TRUE(traced("CheckpointRestored"));
    desktop.xdotool({"key", "F9"});
    ASSERT_TRUE(traced("GameLoaded"));

    game.signal(SIGINT);
    EXPECT_EQ(game.wait().status, 0);
}

TEST(CliffsProgram, TheMonkeyPlaysWithoutFault) {
    const Outcome outcome = run({program("cliffs"), "--headless", "--ticks", "3000", "--monkey", "--seed", "5"});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

} // namespace reprise::test::cliffs_program
