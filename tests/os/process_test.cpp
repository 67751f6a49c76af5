#include "os/child.hpp"

namespace reprise::test::processes {

using testing::HasSubstr;

TEST(Processes, ArgumentsArriveAsTheyAreAndLinesEndInLf) {
    const std::vector<std::string> words{"",  "two words", "\"",    R"(a\"b)",     R"(C:\a b\)",  R"(\\)",
                                         "*", "%PATH%",    "$HOME", "a&b|c;d^e>f", "tab\tline\n", many_scripts};
    std::string expected;
    for (const std::string& word : words) expected += '[' + word + "]\n";
    // The second goes through `run_attached`.
    for (std::vector<std::string> command : {std::vector<std::string>{"print"}, {"attach", child_program(), "print"}}) {
        command.insert(command.end(), words.begin(), words.end());
        Child child{command};
        EXPECT_TRUE(child.process.wait().succeeded());
        EXPECT_EQ(child.output(), expected);
    }
}

TEST(Processes, ErrorsAreNotHeldBackInABuffer) {
    Child child{{"print-both"}};
    child.process.wait();
    EXPECT_EQ(child.output(), "first\nsecond\n");
}

TEST(Processes, TheExitStatusComesBack) {
    EXPECT_EQ(Child({"exit", "2"}).process.wait().text(), "exit status 2");
    EXPECT_EQ(run_attached({child_program(), "exit", "7"}).status, 7);
}

TEST(Processes, InputReachesAChildUntilItEnds) {
    Child child{{"copy-input"}};
    const std::string text(200'000, 'x');
    EXPECT_TRUE(child.process.write(std::as_bytes(std::span{text})));
    child.process.wait();
    EXPECT_EQ(child.output(), text);

    Child gone{{"exit", "0"}};
    while (!gone.process.ending()) sleep_for(std::chrono::milliseconds{5});
    EXPECT_FALSE(gone.process.write(std::as_bytes(std::span{text})));
}

TEST(Processes, AKillReachesWhatTheChildHasStarted) {
    const TempDir folder;
    Child child{{"attach", child_program(), "claim", folder / "file"}};
    ASSERT_TRUE(child.becomes_ready());
    child.kill();
    EXPECT_NE(child.process.wait().signal, 0);
    for (int i = 0; i < 2000 && FileClaim::is_claimed(folder / "file"); ++i) sleep_for(std::chrono::milliseconds{5});
    EXPECT_FALSE(FileClaim::is_claimed(folder / "file"));
}

TEST(Processes, ProgramsAreFoundByPathOrNamedAsMissing) {
    EXPECT_EQ(program_name(find_program(child_program()).value_or("")), "os_child");
    EXPECT_TRUE(find_program(on_windows() ? "cmd" : "sh"));
    EXPECT_FALSE(find_program("no-such-program"));
    EXPECT_EQ(error_of([] { run_attached({"no-such-program"}); }),
              "cannot start no-such-program: No such file or directory");
}

TEST(CrashNotices, RenameTheOpenFileAndSaySoHoweverTheProgramDies) {
    for (const std::string how : {"fault", "overflow", "abort", "terminate"}) {
        // Wine leaves no stack for a handler.
        if (how == "overflow" && on_windows()) continue;
        SCOPED_TRACE(how);
        const TempDir folder;
        Child child{{"crash", how, folder / "run", folder / many_scripts}};
        EXPECT_FALSE(child.process.wait().succeeded());
        EXPECT_THAT(child.output(), testing::AllOf(HasSubstr("renamed\n"), Not(HasSubstr("not renamed"))));
        EXPECT_EQ(read_text(folder / many_scripts), "so far");
    }
}

} // namespace reprise::test::processes
