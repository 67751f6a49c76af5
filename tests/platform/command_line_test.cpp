#include "platform/command_line.hpp"

#include "support/process.hpp"

#include <gmock/gmock.h>

namespace reprise::test::command_line {

using testing::HasSubstr;

/// Runs a program whose one command, `trace why FILE ID`, returns the id.
int run_tool(std::vector<const char*> words) {
    std::string file;
    std::uint64_t id = 0;
    CommandLine line{"tool", "A tool."};
    line.root()
        .subcommand("trace", "reads traces")
        .subcommand("why", "explains")
        .argument("FILE", file, "a trace")
        .argument("ID", id, "an event")
        .action([&] { return static_cast<int>(id); });
    words.insert(words.begin(), "tool");
    return line.run(static_cast<int>(words.size()), words.data());
}

TEST(CommandLine, RunsTheChosenSubcommand) { EXPECT_EQ(run_tool({"trace", "why", "file", "7"}), 7); }

TEST(CommandLine, SaysWhatIsWrongAndSuggestsTheNearestCommand) {
    const std::pair<std::vector<const char*>, const char*> cases[] = {
        {{}, "subcommand is required"},
        {{"trcae"}, R"(no command named "trcae"; the nearest is "trace")"},
        {{"mpa", "trace"}, "no command named \"mpa\"; the nearest is \"trace\"\nSee \"tool --help\""},
        {{"trace", "wyh"}, "the nearest is \"why\"\nSee \"tool trace --help\""},
        {{"trace", "why", "file"}, "ID is required"},
        {{"trace", "why", "file", "x"}, "ID: \"x\" is not a whole number"},
        {{"trace", "why", "file", "7", "--hlep"}, "the nearest is \"--help\""},
    };
    for (const auto& one : cases) EXPECT_THAT(error_of([&] { run_tool(one.first); }), HasSubstr(one.second));
}

TEST(RepriseCommand, HasHelpAVersionAndStatusTwoForBadUsage) {
    EXPECT_THAT(run({program("reprise"), "--help"}).out, HasSubstr("Examples:"));
    EXPECT_THAT(run({program("reprise"), "--version"}).out,
                testing::MatchesRegex("reprise [0-9]+\\.[0-9]+\\.[0-9]+\n"));
    EXPECT_EQ(run({program("reprise"), "nonsense"}).status, 2);
}

} // namespace reprise::test::command_line
