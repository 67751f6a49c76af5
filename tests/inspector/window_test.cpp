#include "fixture.hpp"

#include "support/desktop.hpp"

namespace reprise::inspector {
namespace {

std::string garden_program(std::string_view name = "garden") { return test::build_dir() / "test-bin" / name; }

test::Outcome run_garden_headless(std::vector<std::string> flags) {
    flags.insert(flags.begin(), {garden_program(), "--headless"});
    return test::run(std::move(flags));
}

// Places in the inspector, in a window of 800 by 600.
constexpr Vec2i step_back_button{22, 17}, play_button{54, 17}, step_button{86, 17}, tick_field{260, 17},
    take_over_button{394, 17}, timeline_start{14, 40}, timeline_middle{400, 40}, game_middle{280, 210},
    first_field{750, 326}, time_tab{644, 73}, assets_tab{696, 73}, own_tab{756, 73}, own_button{620, 97},
    pending_tab{110, 388}, events_tab{34, 388}, type_filter{40, 411}, first_event{100, 449}, break_button{530, 388};

/// The garden in a real window, with the test at the mouse and the keyboard.
class GardenWindow {
public:
    explicit GardenWindow(std::vector<std::string> flags) : game_(desktop_.here(with_program(std::move(flags)))) {
        EXPECT_TRUE(test::eventually([&] { return !game_.output().empty(); }));
        window_ = desktop_.focus("Garden");
    }

    /// The tick that the window shows.
    Tick shown() const { return std::stoull(test::Outcome{.out = game_.output()}.last_line()); }
    bool comes_to(Tick tick) const {
        return test::eventually([&] { return shown() == tick; });
    }
    bool passes(Tick tick) const {
        return test::eventually([&] { return shown() > tick; });
    }

    void key(const std::string& name, int times = 1) const {
        desktop_.xdotool({"key", "--repeat", std::to_string(times), name});
    }
    void mouse(Vec2i place, const std::string& action) const {
        desktop_.xdotool(
            {"mousemove", "--window", window_, std::to_string(place.x), std::to_string(place.y), action, "1"});
    }
    void click(Vec2i place) const { mouse(place, "click"); }
    void enter(Vec2i field, const std::string& text) const {
        click(field);
        desktop_.xdotool({"type", text + "\r"});
    }
    /// Goes there by the tick's field, which also shows that all earlier clicks have been handled.
    bool goes_to(Tick tick) const {
        enter(tick_field, std::to_string(tick));
        return comes_to(tick);
    }
    bool is_large() const {
        return test::eventually([&] { return desktop_.xdotool({"getwindowgeometry", window_}).ends_with("800x600"); });
    }

    test::Outcome close() {
        game_.signal(SIGINT);
        return wait();
    }
    test::Outcome wait() { return game_.wait(); }

private:
    static std::vector<std::string> with_program(std::vector<std::string> flags) {
        flags.insert(flags.begin(), garden_program());
        return flags;
    }

    test::Desktop desktop_;
    test::Process game_;
    std::string window_;
};

} // namespace

TEST(InspectorWindow, RewindsResumesAndReachesTheHashOfTheUnbrokenRun) {
    const test::TempDir folder;
    const test::Outcome unbroken = run_garden_headless({"--monkey", "--seed", "7", "--ticks", "2400"});
    ASSERT_THAT(unbroken.last_line(), testing::StartsWith("tick=2400 hash="));

    GardenWindow garden{{"--monkey", "--seed", "7", "--ticks", "2400", "--inspect", "--save", folder / "end"}};
    ASSERT_TRUE(garden.passes(100));
    garden.mouse(timeline_middle, "mousedown");
    garden.mouse(timeline_start, "mouseup");
    ASSERT_TRUE(garden.comes_to(0));
    ASSERT_TRUE(garden.goes_to(75));
    garden.key("F6", 2);
    ASSERT_TRUE(garden.comes_to(73));

    garden.key("Page_Up", 4);
    garden.click(play_button);
    ASSERT_TRUE(garden.comes_to(2400));
    garden.key("F1");
    const test::Outcome outcome = garden.wait();
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(run_garden_headless({"--load", folder / "end", "--ticks", "2400"}).last_line(), unbroken.last_line());
}

TEST(InspectorWindow, OpensOnF1AndWhatIsEditedAfterTakingOverIsInTheRecording) {
    const test::TempDir folder;
    GardenWindow garden{{"--record", folder / "run.rec"}};
    ASSERT_TRUE(garden.passes(30));
    garden.key("F1");
    ASSERT_TRUE(garden.is_large());
    ASSERT_TRUE(garden.passes(garden.shown() + 30));
    ASSERT_TRUE(garden.goes_to(20));
    garden.click(take_over_button);

    garden.click(game_middle);
    garden.enter(first_field, "123");
    for (const Vec2i place : {time_tab, assets_tab, pending_tab, own_tab, own_button, step_button}) garden.click(place);
    ASSERT_TRUE(garden.comes_to(21));
    const test::Outcome outcome = garden.close();
    EXPECT_EQ(outcome.status, 0) << outcome.err;

    const test::Outcome replayed = run_garden_headless({"--replay", folder / "run.rec", "--dump", folder / "state"});
    EXPECT_EQ(replayed.status, 0) << replayed;
    EXPECT_THAT(replayed.last_line(), testing::StartsWith("tick=22 "));
    const std::string state = test::read_text(folder / "state");
    // Enter, which ended the typing, would have sown if it had reached the game.
    EXPECT_THAT(state, HasSubstr(R"("Gardener": {"speed":123,"sown":0})"));
    EXPECT_THAT(state, HasSubstr(R"("picked":5000)"));
}

TEST(InspectorWindow, BreaksOnTheTypeOfAnEventThatWasClickedInTheLog) {
    const test::TempDir folder;
    const std::string script = folder.write("script", "5 tap confirm\n80 tap confirm\n200 wait");
    GardenWindow garden{{"--script", script, "--ticks", "100", "--inspect"}};
    ASSERT_TRUE(garden.comes_to(100));
    garden.click(events_tab);
    garden.enter(type_filter, "sprout");
    garden.click(first_event);
    garden.click(break_button);
    ASSERT_TRUE(garden.goes_to(70));
    garden.click(play_button);
    ASSERT_TRUE(garden.comes_to(91));
    garden.click(step_back_button);
    EXPECT_TRUE(garden.comes_to(90));
}

TEST(InspectorFlags, AProgramLinkedWithoutItHoldsNoImGuiAndSaysSo) {
    EXPECT_NE(test::read_text(garden_program()).find("Dear ImGui"), std::string::npos);
    EXPECT_EQ(test::read_text(garden_program("garden_shipped")).find("Dear ImGui"), std::string::npos);

    const test::TempDir folder;
    std::vector<std::string> command{"env",
                                     "SDL_VIDEODRIVER=offscreen",
                                     "SDL_AUDIODRIVER=dummy",
                                     garden_program("garden_shipped"),
                                     "--user-dir",
                                     folder.path(),
                                     "--ticks",
                                     "3"};
    EXPECT_EQ(test::run(command).status, 0);
    command.emplace_back("--inspect");
    const test::Outcome refused = test::run(command);
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("built without the inspector"));
}

TEST(InspectorFlags, ThoseThatCannotWorkAreRefused) {
    EXPECT_THAT(run_garden_headless({"--ticks", "1", "--inspect"}).err, HasSubstr("--inspect needs a window"));
    EXPECT_THAT(run_garden_headless({"--ticks", "1", "--rewind-memory", "1000001"}).err,
                HasSubstr("--rewind-memory: 1000001 is more than 1000000"));
}

} // namespace reprise::inspector
