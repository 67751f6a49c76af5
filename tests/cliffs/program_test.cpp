#include "drawn_map.hpp"
#include "support/process.hpp"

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
        EXPECT_EQ(number_in(first_event(trace, chain[link]), "cause"), number_in(first_event(trace, chain[link - 1]), "id"))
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

TEST(CliffsProgram, TheMonkeyPlaysWithoutFault) {
    const Outcome outcome = run({program("cliffs"), "--headless", "--ticks", "3000", "--monkey", "--seed", "5"});
    EXPECT_EQ(outcome.status, 0) << outcome;
}

} // namespace reprise::test::cliffs_program
