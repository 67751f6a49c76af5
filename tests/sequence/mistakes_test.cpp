#include "sequence/stage.hpp"

namespace reprise::test::mistakes {

struct Elsewhere {};

std::string startup_error(const Steps& main) {
    return error_of([&] { const Show show{main}; });
}

std::string play_error(const Steps& main, const Steps& helper = {}) {
    Show show{main, helper};
    return error_of([&] { show.play(); });
}

TEST(Mistakes, NamesAreCheckedBeforeTheGameRuns) {
    EXPECT_TRUE(mentions(error_of([] { Steps{}.label("a").loop(Steps{}.label("a")); }), "two steps named \"a\""));
    const std::string unknown = startup_error(Steps{}.label("open").go_to("opne"));
    EXPECT_TRUE(mentions(unknown, R"(Main has no step named "opne"; the nearest is "open")"));
    EXPECT_TRUE(mentions(unknown, "mistakes_test.cpp:"));
    EXPECT_TRUE(
        mentions(startup_error(Steps{}.race({Steps{}.go_to("in"), Steps{}.label("in")})), "from outside its block"));
    EXPECT_TRUE(mentions(startup_error(Steps{}.call(Elsewhere{})), "Elsewhere is not a sequence"));
    EXPECT_TRUE(mentions(error_of([] { rules_of({}).scene<Theatre>().sequence<Main>(); }), "declared already"));
    EXPECT_TRUE(mentions(error_of([] { Steps{}.wait(-1); }), "cannot take -1"));

    Rulebook rules = rules_of(Steps{}.label("a"));
    rules.migrations().renamed_step<Main>("old", "b");
    EXPECT_TRUE(mentions(error_of([&] { const Show show{rules}; }), R"(no sequence Main has a step named "b")"));
}

TEST(Mistakes, AConditionIsNotTakenForAnEvent) {
    EXPECT_TRUE(mentions(startup_error(Steps{}.until(flag_is_set)), "use wait_until"));
    EXPECT_TRUE(mentions(startup_error(Steps{}.until([](const Actor&) { return true; })), "use wait_until"));
    EXPECT_TRUE(mentions(startup_error(Steps{}.until([](const Main&) { return true; })), "takes no event"));
}

TEST(Mistakes, ALoopThatCannotWaitIsRefusedAtStartup) {
    const Steps busy = Steps{}.run(note<'a'>).when(flag_is_set, Steps{}.send(Pong{}));
    EXPECT_TRUE(mentions(startup_error(Steps{}.loop(busy)), "never waits"));
    EXPECT_TRUE(mentions(startup_error(Steps{}.label("top").then(busy).go_to("top")), "never waits"));
    EXPECT_TRUE(mentions(startup_error(Steps{}.race({Steps{}.wait(1), Steps{}.loop({})})), "never waits"));
    EXPECT_EQ(startup_error(Steps{}.loop(Steps{}.when(flag_is_set, "out")).label("out")), "no error");
    EXPECT_EQ(startup_error(Steps{}.loop(Steps{}.repeat(2, Steps{}.wait(1)))), "no error");
}

TEST(Mistakes, ALoopThatHappensNotToWaitIsStopped) {
    EXPECT_TRUE(mentions(play_error(Steps{}.run("again", [] { return "again"; })), "without a wait"));
    EXPECT_TRUE(mentions(play_error(Steps{}.repeat(2'000'000'000, {})), "without a wait"));
    EXPECT_TRUE(mentions(play_error(Steps{}.call(Helper{}), Steps{}.call(Main{})), "over 200 deep"));
}

TEST(Mistakes, AnErrorInAStepNamesIt) {
    const std::string unknown = play_error(Steps{}.run("pick", [] { return "nowhere"; }));
    EXPECT_TRUE(mentions(unknown, R"(no step named "nowhere")"));
    EXPECT_TRUE(mentions(unknown, R"(in the step "pick" of Main at )"));
    EXPECT_TRUE(mentions(play_error(Steps{}.run([](Actor&) {})), "has no owner"));
    EXPECT_TRUE(mentions(play_error(Steps{}.until<Ping>(&Main::other)), "is empty"));
    EXPECT_TRUE(mentions(play_error(Steps{}.wait([] { return 1e30f; })), "cannot wait"));
}

TEST(Mistakes, StartingOneThatTheSceneLacksSaysWhereItIs) {
    Rulebook rules = rules_of({});
    rules.first_scene<Elsewhere>().scene<Elsewhere>();
    Show show{rules};
    EXPECT_TRUE(mentions(error_of([&] { show.play(); }), "declared for Theatre, and not for Elsewhere"));
}

} // namespace reprise::test::mistakes
